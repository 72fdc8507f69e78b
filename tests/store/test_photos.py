import struct
import zlib
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageCms

from referee.engine.errors import Refusal
from referee.store.photos import LONGEST_SIDE, MOST_BYTES, clean_photo


def saved(picture, form, **options):
    file = BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


def flag(width=80, height=40):
    """Red on the left, blue on the right."""
    picture = Image.new("RGB", (width, height), "blue")
    picture.paste("red", (0, 0, width // 2, height))
    return picture


def colour_at(photo, x, y):
    pixel = Image.open(BytesIO(photo.jpeg)).getpixel((x, y))
    return tuple(round(level / 255 * 2) / 2 for level in pixel)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"])
def test_common_formats_become_a_jpeg(form):
    photo = clean_photo(saved(flag(), form))
    assert (photo.jpeg[:2], photo.width, photo.height, photo.scale) == (b"\xff\xd8", 80, 40, 1)
    assert (colour_at(photo, 10, 20), colour_at(photo, 70, 20)) == ((1, 0, 0), (0, 0, 1))


def test_a_phones_photo_is_turned_scaled_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SECRET maker"
    exif.get_ifd(0x8825)[27] = b"SECRET place"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(flag(4400, 2200), "JPEG", exif=exif, comment="SECRET", xmp=b"SECRET", icc_profile=profile)
    photo = clean_photo(data + b"SECRET tail")
    assert (photo.width, photo.height) == (LONGEST_SIDE // 2, LONGEST_SIDE)
    assert photo.scale == pytest.approx(LONGEST_SIDE / 4400)
    assert (colour_at(photo, 500, 100), colour_at(photo, 500, 1900)) == ((1, 0, 0), (0, 0, 1))
    assert b"SECRET" not in photo.jpeg
    assert [marker for marker, _ in Image.open(BytesIO(photo.jpeg)).applist] == ["APP0"]


@pytest.mark.parametrize(
    ("picture", "options", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), {}, (1, 1, 1)),
        (Image.new("LA", (9, 9), (0, 128)), {}, (0.5, 0.5, 0.5)),
        (Image.new("P", (9, 9), 0), {"transparency": 0}, (1, 1, 1)),
        (Image.new("I;16", (9, 9), 32_000), {}, (0.5, 0.5, 0.5)),
        (Image.new("1", (9, 9), 0), {}, (0, 0, 0)),
    ],
)
def test_transparency_goes_white_and_odd_depths_keep_their_shade(picture, options, colour):
    assert colour_at(clean_photo(saved(picture, "PNG", **options)), 4, 4) == colour


def test_the_id_follows_the_pixels():
    png, bmp, other = (
        clean_photo(saved(*each)) for each in [(flag(), "PNG"), (flag(), "BMP"), (flag(9), "PNG")]
    )
    assert png.id == bmp.id != other.id


def claiming(width, height):
    """A tiny PNG whose header claims a size."""
    data = saved(flag(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"Not a picture", "isn't a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "isn't a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (saved(flag(800, 800), "JPEG")[:-3000], "cut short"),
        (bytes(MOST_BYTES + 1), "25 MB"),
        (claiming(10_001, 10_000), "100 megapixels"),
        (claiming(60_000, 60_000), "100 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_kept_is_refused_with_the_cause(data, message):
    with pytest.raises(Refusal, match=message):
        clean_photo(data)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_a_damaged_picture_gives_a_photo_or_a_refusal(form):
    rng, whole = Random(1), saved(flag(), form)
    for _ in range(60):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        with suppress(Refusal):
            photo = clean_photo(bytes(data))
            assert Image.open(BytesIO(photo.jpeg)).size == (photo.width, photo.height)
