"""Call of Cthulhu, 7th edition."""

from rules.cthulhu import derived
from rules.cthulhu.play import attempts
from rules.cthulhu.play.options import OPTIONS, PRESETS
from rules.cthulhu.sheet import Investigator
from rules.summary import Gauge, Status, Summary
from rules.system import System
from rules.text import Text


class Cthulhu(System[Investigator]):
    key = "cthulhu"
    name = Text("Call of Cthulhu")
    pitch = Text("Investigators, percentile dice and things best left unknown. 7th edition.")
    gm_title = Text("Keeper")
    sheet_type = Investigator
    rules = ()
    moves = attempts.MOVES
    options = OPTIONS
    presets = PRESETS

    def sheet_fields(self, scene, actor):
        return ()

    def sheet_context(self, scene, actor):
        return {}

    def summary(self, scene, actor):
        sheet = actor.sheet
        return Summary(gauges=[Gauge("hp", "HP", sheet.hit_points, derived.max_hit_points(sheet))])

    def status(self, scene, actor):
        return Status.FINE

    def shortcuts(self, scene, actor):
        return ()

    def initiative(self, scene, actor):
        return [derived.score(actor.sheet, "dex")]

    def fight_shortcuts(self, scene, actor):
        return ()

    def tactic(self, scene, actor):
        return ()


SYSTEM = Cthulhu()
