import argparse


def add_verify_command(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=lambda _: command.error("not written yet"))
