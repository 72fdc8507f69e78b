"""Write the golden transcript of each preset that has none. To replace one, delete it first."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.transcripts import path_of, presets, transcript

if __name__ == "__main__":
    for game, preset in presets():
        if not (path := path_of(game, preset)).exists():
            path.write_text(transcript(game, preset), "utf-8", newline="\n")
