from aparsin.cli import main

main()
