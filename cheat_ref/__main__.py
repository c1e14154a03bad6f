from cheat_ref.cli import main

main()
