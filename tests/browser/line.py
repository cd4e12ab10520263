"""A page's socket, with the faults of a phone's line."""

import json


class Line:
    def __init__(self):
        self.sent = []
        """Every request that has reached the server."""
        self.deaf = False
        """The page hears nothing unasked, as when news is still on its way."""
        self.down = False
        self._lose = self._refuse = self._lost_ref = None
        self._stay_down = False
        self._ends = ()

    @classmethod
    async def of(cls, page):
        line = cls()
        await page.route_web_socket("**/ws", line._open)
        return line

    def count(self, kind):
        return sum(request["type"] == kind for request in self.sent)

    def lose_reply_to(self, kind, *, stay_down=False):
        """The next such request is carried out, and the line drops before any of its answer is heard."""
        self._lose, self._stay_down = kind, stay_down

    def die_silently(self):
        """Nothing more is heard on this socket, and nothing closes it."""
        self._lost_ref = -1

    def refuse(self, kind):
        """Such requests find the server's storage down, until this is called with None."""
        self._refuse = kind

    async def cut(self, *, stay_down=False):
        self.down = stay_down
        for end in self._ends:
            await end.close()

    async def _open(self, near):
        if self.down:
            await near.close()
            return
        far = near.connect_to_server()
        self._ends, self._lost_ref = (near, far), None
        near.on_message(lambda text: self._carry_request(near, far, text))
        far.on_message(lambda text: self._carry_reply(near, text))

    def _carry_request(self, near, far, text):
        request = json.loads(text)
        if request["type"] == self._refuse:
            near.send(json.dumps({"type": "error", "ref": request["ref"], "code": "unavailable", "message": "down"}))
            return
        if request["type"] == self._lose:
            self._lose, self._lost_ref = None, request["ref"]
        self.sent.append(request)
        far.send(text)

    async def _carry_reply(self, near, text):
        ref = json.loads(text).get("ref")
        if self._lost_ref is None and (ref or not self.deaf):
            near.send(text)
        elif ref and ref == self._lost_ref:
            await self.cut(stay_down=self._stay_down)
