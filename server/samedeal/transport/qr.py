"""QR codes. Making one takes as long as a hundred moves, so call it in a worker process."""

import io

import segno


def qr_svg(text: str) -> bytes:
    image = io.BytesIO()
    segno.make_qr(text, mask=0).save(image, kind="svg", light="white", omitsize=True, border=2)
    return image.getvalue()
