from device.cli.main import run

run()
