"""Pictures that people bring, made fit to keep and to show."""

import hashlib
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from referee.engine.errors import Refusal

MOST_BYTES = 25 * 1024 * 1024
MOST_PIXELS = 100_000_000
LONGEST_SIDE = 2_048

# Named, because some of Pillow's other formats are opened by running an outside program.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_ID = re.compile(rb"\b[0-9a-f]{64}\b")
_HEX_AS_ZERO = bytes.maketrans(b"123456789abcdef", b"0" * 15)
_TOO_MANY_PIXELS = "That picture has more than 100 megapixels, which is the limit."
_NO_HEIC = "That is a HEIC picture. Save it as a JPEG, or add Referee's heic extra: pip install pillow-heif."
_DAMAGED_HEIC = "That HEIC picture is damaged or cut short. Try saving it as a JPEG."


@dataclass(frozen=True, slots=True)
class Photo:
    jpeg: bytes = field(repr=False)
    width: int
    height: int
    scale: float = 1.0
    """Its size as a fraction of the original's, in whose pixels a map file counts."""

    @property
    def id(self) -> str:
        return hashlib.sha256(self.jpeg).hexdigest()


def photos_in(document: bytes) -> set[str]:
    """Every word that could be a photo's id, wherever it stands."""
    # Most positions have none, which every fourth byte shows far sooner than the pattern would.
    for step in (4, 1):
        if b"0" * (64 // step) not in document[::step].translate(_HEX_AS_ZERO):
            return set()
    return {found.decode() for found in _ID.findall(document)}


def clean_photo(data: bytes) -> Photo:
    """The picture the right way up, scaled down, on white, and with nothing left but its pixels."""
    with _opened(data) as original:
        return photo_of(*_upright_and_small(original))


def exact_picture(data: bytes) -> Image.Image:
    """Its pixels just as they are, for a picture whose colours are numbers."""
    with _opened(data) as original:
        return original.convert("RGB")


def photo_of(picture: Image.Image, scale: float = 1.0) -> Photo:
    jpeg = BytesIO()
    picture.save(jpeg, "JPEG", quality=85, optimize=True)
    return Photo(jpeg.getvalue(), picture.width, picture.height, scale)


@cache
def _formats() -> list[str]:
    with suppress(ImportError):  # The `heic` extra.
        import pillow_heif

        pillow_heif.register_heif_opener()
    Image.init()
    return [form for form in _FORMATS if form in Image.OPEN]


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    """Whatever goes wrong in decoding the picture becomes a refusal."""
    if not data:
        raise Refusal("That picture's file is empty.")
    if len(data) > MOST_BYTES:
        raise Refusal("That picture is larger than 25 MB, which is the limit.")
    try:
        with warnings.catch_warnings():
            # Pillow warns of broken metadata, which is dropped, and of sizes below our own limit.
            warnings.simplefilter("ignore")
            picture = Image.open(BytesIO(data), formats=_formats())
            if picture.width * picture.height > MOST_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS)
            yield picture
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        if data[4:11] in (b"ftyphei", b"ftypmif"):
            raise Refusal(_DAMAGED_HEIC if "HEIF" in _formats() else _NO_HEIC) from None
        # Only what every build of Pillow reads: Android's has no WebP.
        raise Refusal("That isn't a picture that Referee can read: use JPEG, PNG, GIF or BMP.") from None
    except Exception as error:  # Each of Pillow's decoders fails in its own way.
        raise Refusal("That picture is damaged or cut short.") from error


def _upright_and_small(picture: Image.Image) -> tuple[Image.Image, float]:
    longest = max(picture.size)
    shrink = min(1.0, LONGEST_SIDE / longest)
    picture.draft(None, (max(1, round(picture.width * shrink)), max(1, round(picture.height * shrink))))
    picture.load()
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda level: level / 257)
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    with suppress(Exception):  # Broken metadata is no reason to refuse good pixels.
        picture = ImageOps.exif_transpose(picture)
    # A new image, so that no metadata can come along.
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    if profile:
        _to_srgb(paper, profile)
    return paper, max(paper.size) / longest


def _to_srgb(picture: Image.Image, profile: bytes) -> None:
    """Phones shoot in a wider gamut, which would look washed out once its profile is gone."""
    with suppress(Exception):  # Not every build of Pillow has ImageCms, and not every profile is sound.
        from PIL import ImageCms

        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        ImageCms.profileToProfile(picture, source, ImageCms.createProfile("sRGB"), inPlace=True)
    picture.info.clear()
