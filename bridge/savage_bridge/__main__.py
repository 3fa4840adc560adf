from savage_bridge.cli import main

main(prog_name="savage-bridge")
