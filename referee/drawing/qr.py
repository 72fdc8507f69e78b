"""QR codes, black on white in any theme, since that is what cameras read best."""

import re
from itertools import groupby

import qrcode

from referee.drawing.svg import Drawing


def qr_code(content: str) -> Drawing:
    code = qrcode.QRCode(border=3)
    code.add_data(content)
    rows = code.get_matrix()
    runs = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                runs.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    size = len(rows)
    paper = f'<rect width="{size}" height="{size}" rx="1" fill="#fff"/>'
    return Drawing(size, size, f'{paper}<path d="{"".join(runs)}" fill="#000"/>')


def wifi_code(network: str, password: str) -> Drawing:
    """The code that a phone's camera takes as an invitation to a network."""
    name, secret = (re.sub(r'([\\;,:"])', r"\\\1", part) for part in (network, password))
    return qr_code(f"WIFI:T:WPA;S:{name};P:{secret};;" if password else f"WIFI:T:nopass;S:{name};;")
