from samedeal.racing.matchmaking import matches
from samedeal.storage.races.tickets import Ticket
from tests.support.site import Site


async def test_four_who_want_the_same_game_start_at_once_wherever_they_sit(database_url):
    async with Site(database_url, nodes=2) as site:
        other, *players = await site.guests("Eve", "Ann", "Bob", "Cat", "Dan")
        await site.stock("sir-tommy")
        await other.ask("quick_match", game="klondike-1")
        for player in players:
            await player.ask("quick_match", game="sir-tommy")
        for player in players:
            room = await site.until(player, "room", phase="countdown", step=0)
            assert (room["kind"], room["ranked"], len(room["players"])) == ("quick", True, 4)
        await site.advance(5)
        assert len({(await player.expect("board"))["code"] for player in players}) == 1
        await other.catch_up()
        assert "room" not in other.latest


async def test_two_start_after_a_short_wait(site):
    ann, bob = await site.guests("Ann", "Bob")
    for player in ann, bob:
        since = (await player.ask("quick_match", game="strategy"))["since"]
    await site.until(ann, "matching", waiting=2, step=0)
    room = await site.until(ann, "room", step=1)
    assert len(room["players"]) == 2 and room["now"] >= since + 8000


async def test_a_bot_is_offered_when_nobody_comes(site):
    ann, bob = await site.guests("Ann", "Bob")
    for player in ann, bob:
        await player.ask("quick_match", game="strategy")
    await bob.ask("leave_room")
    assert (await site.until(ann, "matching", offer_bot=True, step=2))["waiting"] == 1
    assert "room" not in ann.latest


def test_given_a_choice_the_longest_waiting_get_those_nearest_in_rating():
    ratings = [1500, 2100, 1450, 2000, 1600, 900, 1520]
    queue = [Ticket(player, player, "klondike-1", rating, 0, 0, None) for player, rating in enumerate(ratings)]
    assert [[ticket.rating for ticket in table] for table in matches(queue, now=0)] == [[1500, 1520, 1450, 1600]]
    assert [len(table) for table in matches(queue, now=8000)] == [4, 3]


async def test_a_second_tab_that_queues_and_closes_leaves_the_first_waiting(database_url):
    async with Site(database_url, nodes=2) as site:
        ann, bob = await site.guests("Ann", "Bob")
        await ann.ask("quick_match", game="strategy")
        for node in 0, 1:
            tab = await site.guest(token=ann.token, node=node)
            await tab.ask("quick_match", game="strategy")
            assert (await site.until(tab, "matching", offer_bot=True, step=4))["waiting"] == 1
            await site.hang_up(tab)
        await bob.ask("quick_match", game="strategy")
        assert [seat["name"] for seat in (await site.until(ann, "room", step=1))["players"]] == ["Ann", "Bob"]


async def test_a_tab_that_waits_for_another_game_is_told_of_the_match(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    tab = await lite.guest(token=ann.token)
    for player, game in (ann, "strategy"), (tab, "klondike-1"), (bob, "strategy"):
        await player.ask("quick_match", game=game)
    await lite.until(tab, "error", code="seat_taken", step=1)
    await ann.until_room(game="strategy")


async def test_no_bot_is_offered_while_someone_else_is_waiting(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await ann.ask("quick_match", game="strategy")
    await lite.until(ann, "matching", offer_bot=True, step=4)
    await bob.ask("quick_match", game="strategy")
    assert not (await lite.until(ann, "matching", waiting=2, step=0))["offer_bot"]


async def test_a_line_that_has_gone_silent_is_not_matched_until_it_answers(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await ann.ask("quick_match", game="strategy")
    ann.lose_signal()
    for _ in range(4):
        await lite.advance(5)
    await bob.ask("quick_match", game="strategy")
    assert (await lite.until(bob, "matching", offer_bot=True, step=2))["waiting"] == 1
    ann.regain_signal()
    assert len((await lite.until(bob, "room", step=1))["players"]) == 2


async def test_cancelling_just_as_another_process_pairs_you_costs_nothing(database_url, monkeypatch):
    async def too_late(*_):
        pass

    async with Site(database_url, nodes=2) as site:
        ann, bob = await site.guests("Ann", "Bob")
        monkeypatch.setattr(site.nodes[1].services.matchmaker, "_show_in", too_late)
        for player in ann, bob:
            await player.ask("quick_match", game="strategy")
        await site.until(ann, "room", lambda room: len(room["players"]) == 2, step=1)
        await bob.ask("leave_room")
        await site.until(ann, "board", step=1)
        assert ann.room["players"][1]["absent"] and not ann.room["ranked"]
        await site.advance(2)
        await ann.ask("resign")
        (alone,) = ann.room["standings"]
        assert "rating" not in alone and (await bob.ask("history"))["rows"] == []


async def test_a_match_that_a_restart_cut_short_still_starts(site, monkeypatch):
    ann, bob = await site.guests("Ann", "Bob")
    monkeypatch.setattr(site.nodes[0].services.starter, "take_up", lambda state: None)
    for player in ann, bob:
        await player.ask("quick_match", game="strategy")
    code = (await site.until(ann, "room", step=1))["code"]
    await site.restart()
    ann, bob = [await site.guest(token=player.token) for player in (ann, bob)]
    await ann.ask("join_room", code=code)
    await bob.ask("quick_match", game="strategy")  # as one who had not yet heard of the match
    await site.until(bob, "room", code=code, step=0)
    for player in ann, bob:
        await site.until(player, "board", code=code, step=1)


async def test_nobody_hosts_a_quick_match_until_its_rematch(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    for player in ann, bob:
        await player.ask("quick_match", game="strategy")
    for player in ann, bob:
        await lite.until(player, "board", step=1)
    assert "host" not in ann.room
    for player in ann, bob:
        await player.ask("resign")
    await bob.ask("rematch")
    await ann.ask("rematch")
    assert ann.room["host"] == bob.id
