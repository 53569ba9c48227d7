import sys

from battles.engine.core.report import read_report
from battles.engine.registry import GAMES, VERSIONS, find_game
from tests.engine.digests import FOLDER, path_of, record

kept = (FOLDER.parents[1] / "releases").glob("*/*-report.json")
released = {(r.game, r.rules_version) for r in (read_report(path.read_bytes()) for path in kept)}
games = [find_game(name).key for name in sys.argv[1:] or GAMES]
for (game, version), rules in VERSIONS.items():
    if game in games and (game, version) not in released:
        record(rules)
        print(f"Wrote {path_of(rules)}")
