"""woodshed doctor."""

from argparse import Namespace
from dataclasses import asdict

from woodshed.cli.app import add_data_dir, data_folder
from woodshed.cli.output import BAD_INPUT, AddCommand, add_json_flag, printable, say


def add_commands(add: AddCommand) -> None:
    doctor = add("doctor", help="check the data folder, sound, MIDI and network")
    add_json_flag(doctor)
    add_data_dir(doctor)
    doctor.set_defaults(run=_doctor)


def _doctor(options: Namespace) -> int:
    from woodshed.cli.examination import FAULT, examine  # it loads nearly everything

    status = 0
    for finding in examine(data_folder(options)):
        lines = [f"{finding.status:8}{finding.check:9}{finding.message}"]
        if finding.advice:
            lines.append(f"{'':17}{finding.advice}")
        say(options, asdict(finding), "\n".join(map(printable, lines)))
        status = BAD_INPUT if finding.status == FAULT else status
    return status
