from device.panel import gpio


def test_a_mock_pin_does_not_remember_a_whole_night():
    pin = gpio.mock_pins().pin(17)
    pin.function = "output"
    for n in range(1000):
        pin.state = n % 2
    assert (len(pin.states) < 300, pin.states[-1].state) == (True, 1)
