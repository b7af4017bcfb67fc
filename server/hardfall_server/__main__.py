"""`python -m hardfall_server`, for where the `hardfall` command is not on the PATH."""

from hardfall_server.cli import main

if __name__ == "__main__":
    main()
