from slu_tools.cli import main

main(prog_name="slu")
