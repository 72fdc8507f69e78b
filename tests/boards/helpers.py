"""One small board of our own in each of the three formats, and the community maps where they are at hand."""

import csv
import os
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from referee.boards.boardfile import write_board
from referee.boards.read import read_board

CONQUEST = """\
[Map]
author=A club member
image=Isles.bmp

[Continents]
Northern Isles=3
Côte Sud=2

[Territories]
Great Skerry,60,50,Northern Isles,Holm,Pointe Brûlée
Holm,200,60,Northern Isles,Great Skerry,Far Ness,Île Verte
Far Ness,330,70,Northern Isles,Holm,Île Verte
Île Verte,260,230,Côte Sud,Pointe Brûlée,Holm
Pointe Brûlée,80,220,Côte Sud,Great Skerry,Île Verte
"""

DOMINATION = """\
; A small board for the tests
name Isles Map

[files]
pic isles_pic.png

[continents]
Northern_Isles 3 yellow
Côte_Sud 2 #3399ff

[countries]
1 Great_Skerry 1 60 50
2 Holm 1 200 60
3 Far_Ness 1 330 70
5 Île_Verte 2 260 230
4 Pointe_Brûlée 2 80 220

[borders]
1 2 4
2 1 3 5
3 2 5
5 4 2
4 1 5
"""


def read(text, name="Isles.map"):
    return read_board(text.encode(), name)


def isles():
    return read(CONQUEST).board


def picture(width=420, height=300, form="PNG"):
    file = BytesIO()
    Image.new("RGB", (width, height), "tan").save(file, form)
    return file.getvalue()


SAMPLES = {"conquest": CONQUEST, "domination": DOMINATION, "json": write_board(isles()).decode()}

MAPS = Path(os.environ.get("REFEREE_MAPS") or Path(__file__).parents[3] / "shared" / "data" / "maps")


def community_maps():
    """A parameter for each row of the index. The maps are other people's, so they aren't in the project."""
    if not (MAPS / "index.tsv").is_file():
        reason = "The community maps aren't here. Set REFEREE_MAPS to their folder."
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    rows = csv.DictReader((MAPS / "index.tsv").read_text().splitlines(), delimiter="\t")
    return [pytest.param(row, id=row["file"]) for row in rows]


def community_map(row):
    return read_board((MAPS / row["file"]).read_bytes(), row["file"])


INPUTS = Path(__file__).parents[1] / "data" / "inputs"


def pictured_maps():
    """The community maps that have their picture and their shapes, as zips."""
    reason = "The community maps aren't here. Set REFEREE_MAPS to their folder."
    found = [pytest.param(file, id=file.stem) for file in sorted((MAPS / "pictures").glob("*.zip"))]
    return found or [pytest.param(None, marks=pytest.mark.skip(reason=reason))]


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def moor_files():
    with zipfile.ZipFile(INPUTS / "moor.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}
