"""Opens photographs as people bring them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from vision.errors import VisionError
from vision.image import Image

MOST_MEGAPIXELS = 100
_HEIC_ENDINGS = {".heic", ".heif", ".avif"}  # the last is refused by name
ENDINGS = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif", *_HEIC_ENDINGS}
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1", b"avif")
_BEHIND_TRANSPARENCY = (128, 128, 128, 255)  # grey, so that black and white dice both show


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            head = file.read(16)
    except FileNotFoundError:
        raise VisionError("file-missing", file=str(path)) from None
    except OSError as error:
        raise VisionError("file-unreadable", file=str(path), why=error.strerror or "") from error
    if not head:
        raise VisionError("file-empty", file=str(path))
    return head


def is_film(path: Path) -> bool:
    """Goes by the file's first bytes, whatever its name."""
    head = _head(path)
    mp4 = head[4:8] in (b"ftyp", b"moov", b"mdat", b"wide") and head[8:12] not in _HEIC_BRANDS
    return (
        mp4 or head[8:12] == b"AVI " or head.startswith((b"\x1a\x45\xdf\xa3", b"\0\0\0\x01", b"\0\0\x01\xba"))
    )


def load(path: Path) -> Image:
    """The photo, turned upright, as 8-bit BGR."""
    head = _head(path)
    heic = head[4:8] == b"ftyp" and head[8:12] in _HEIC_BRANDS
    if heic and head[8:12] == b"avif":
        raise VisionError("file-heic", file=str(path), format="AVIF")
    if heic:
        # Imported only here, since it takes memory and play never needs it.
        import pi_heif  # type: ignore[import-untyped]

        pi_heif.register_heif_opener()
    formats = ("HEIF",) if heic else _FORMATS
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(path, formats=formats) as photo:
            if photo.width * photo.height > MOST_MEGAPIXELS * 10**6:
                raise Pillow.DecompressionBombError
            photo.load()
            ImageOps.exif_transpose(photo, in_place=True)
            return _as_bgr(photo)
    except Pillow.DecompressionBombError:
        raise VisionError("file-huge", file=str(path), most=MOST_MEGAPIXELS) from None
    except UnidentifiedImageError:
        cut_short = heic or head.startswith((b"\xff\xd8", b"\x89PNG"))
        raise VisionError("file-damaged" if cut_short else "file-not-picture", file=str(path)) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise VisionError("file-damaged", file=str(path)) from error


def _as_bgr(photo: Pillow.Image) -> Image:
    if photo.mode.startswith(("I", "F")):  # Pillow would clip these, not scale them
        deep = np.asarray(photo, np.float32)
        return cv2.cvtColor(
            cv2.convertScaleAbs(deep, alpha=255 / max(float(deep.max()), 1e-6)), cv2.COLOR_GRAY2BGR
        )
    if "A" in photo.mode.upper() or "transparency" in photo.info:
        photo = Pillow.alpha_composite(
            Pillow.new("RGBA", photo.size, _BEHIND_TRANSPARENCY), photo.convert("RGBA")
        )
    if photo.mode != "RGB":
        photo = photo.convert("RGB")
    return np.frombuffer(photo.tobytes("raw", "BGR"), np.uint8).reshape(photo.height, photo.width, 3)
