from paiju.cli import main

main()
