"""Install Woodshed if need be, and start it. Arguments go to `woodshed`."""

import python_version  # noqa: F401

# isort: split
from environment import Environment, exit_with


def main(arguments):
    environment = Environment()
    environment.prepare()
    return environment.hand_over("woodshed", arguments)


if __name__ == "__main__":
    exit_with(main)
