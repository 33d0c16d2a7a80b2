"""`python -m rectphys` is the same as the `rectphys` command."""

from rectphys._cli.app import main

if __name__ == "__main__":
    main()
