from partseek.cli import main

main()
