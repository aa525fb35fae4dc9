from honeygrid.cli import main

main(prog_name="honeygrid")
