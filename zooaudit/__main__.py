from zooaudit.cli import main

main()
