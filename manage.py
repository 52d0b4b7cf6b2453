#!/usr/bin/env python
from aparsin.cli import main

if __name__ == "__main__":
    main()
