"""`python -m shutbox` is the `shutbox` command."""

from shutbox._cli import main

if __name__ == "__main__":
    main()
