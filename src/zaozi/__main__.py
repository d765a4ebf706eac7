"""`python -m zaozi`."""

from zaozi.cli import main

# Worker processes are spawned, and may import this module again.
if __name__ == "__main__":
    main()
