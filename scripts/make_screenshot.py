"""Record the README's moving picture from the real app: `python -m scripts.make_screenshot`."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.driver import Visit, chromium, server

TARGET = Path(__file__).resolve().parents[1] / "docs/explore.gif"
FRAMES = (0, 1, 2, 3, 4, 6, 9, 14, 25, 99)


def main() -> None:
    with server() as running, chromium() as browser:
        visit = Visit(browser, running.url).settle()
        visit.page.locator("[class*=st-key-edge_table] canvas").first.wait_for()
        visit.page.locator(".confusion").wait_for()
        pictures = []
        for frame in FRAMES:
            visit.ask(f"player.timeline.goTo({frame})")
            pictures.append(Image.open(BytesIO(visit.page.screenshot())).convert("RGB"))
    palette = pictures[-1].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures
    )
    first.save(
        TARGET, save_all=True, append_images=rest, duration=[600] * len(rest) + [2500], loop=0
    )


if __name__ == "__main__":
    main()
