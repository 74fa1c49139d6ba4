"""`python -m simkit`."""

from simkit.cli import main

if __name__ == "__main__":
    main(prog_name="simkit")
