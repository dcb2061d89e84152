"""Count it, a drill that src/ knows nothing of: how many notes has this chord?"""

from dataclasses import dataclass
from functools import partial

from woodshed.practice.drill_kind import DrillKind
from woodshed.practice.questions import Question
from woodshed.ui.practice.forms import AnswerForm
from woodshed.ui.widgets.buttons import button


@dataclass(frozen=True)
class CountQuestion(Question):
    skill = "count"
    prompt = "How many notes has it?"

    def mark(self, response):
        count = len(self.chord.notes)
        return self._marked(None if response == str(count) else f"It has {count}.", response)


class CountForm(AnswerForm[CountQuestion]):
    has_check = False

    def entry(self, width):
        return [button(f"{n} notes", partial(self.hand_in, str(n))) for n in (3, 4)]


KIND = DrillKind(
    "count",
    "Count it",
    "From a symbol to its size",
    icon="NUMBERS",
    colour="blue",
    ask=lambda chord, lesson, chance: CountQuestion(chord),
    form="support.toy_drill:CountForm",
)
