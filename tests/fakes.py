"""Hardware libraries that behave, and fail, as the real ones do."""

import errno
import os
import types

import cv2
import numpy as np


class Bus:
    """smbus2.SMBus. Commands come by block write and pixels by i2c_rdwr, as luma sends them on a Pi."""

    def __init__(self):
        self.commands, self.data, self.opened = [], [], 0
        self.answers, self.data_writes_left = True, None

    def __call__(self, port):
        self.opened += 1
        return self

    def write_i2c_block_data(self, address, control, values):
        assert (address, control) == (0x3C, 0x00)
        if not self.answers:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self.commands.append(bytes(values))

    def i2c_rdwr(self, message):
        if self.data_writes_left is not None:
            self.data_writes_left -= 1
        if not self.answers or (self.data_writes_left or 0) < 0:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        control, *values = message
        assert (message.addr, control) == (0x3C, 0x40)
        self.data.append(bytes(values))

    def close(self):
        self.opened -= 1


def lgpio(labels):
    """`labels` has each chip's, or None for one that may not be opened."""

    class LgpioError(Exception):
        pass

    def gpiochip_open(number):
        if labels[number] is None:
            raise LgpioError("can not open gpiochip")
        return number

    return types.SimpleNamespace(
        error=LgpioError,
        gpiochip_open=gpiochip_open,
        gpiochip_close=lambda _: 0,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )


MODULE_3 = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
MODULE_2 = [
    {"size": (640, 480), "bit_depth": 10, "crop_limits": (1000, 752, 1280, 960)},
    {"size": (1640, 1232), "bit_depth": 10, "crop_limits": (0, 0, 3280, 2464)},
    {"size": (1920, 1080), "bit_depth": 10, "crop_limits": (680, 692, 1920, 1080)},
]
_CONTROLS = "AeEnable AwbEnable ExposureTime AnalogueGain ColourGains"
_CONTROLS += " AeFlickerMode AeFlickerPeriod FrameDurationLimits"


def _picamera2_class(module):
    """Its constructor fails where the real one does, and leaves behind what that does."""

    class Picamera2:
        global_camera_info = staticmethod(module.global_camera_info)

        def __init__(self, number):
            assert number == 1
            self.is_open = False
            reading, self.notifyme_w = os.pipe()
            self.notifymeread = os.fdopen(reading, "rb")
            if module.busy or module.open:
                raise RuntimeError("Camera __init__ sequence did not complete.")
            self.is_open = module.open = True
            if module.no_dma_heap:
                raise RuntimeError("Could not open any dmaHeap device")

        def __getattr__(self, name):
            return getattr(module, name)

        def close(self):
            if self.is_open:
                assert not module.stuck_job, "this would queue behind the stuck capture for ever"
                self.is_open = module.open = False
                self.notifymeread.close()
                os.close(self.notifyme_w)
                if module.no_dma_heap:
                    raise AttributeError("allocator")

    return Picamera2


class PiCameras:
    """The picamera2 module, with one camera on the ribbon and a webcam listed before it."""

    def __init__(self, modes=MODULE_3):
        self.Picamera2 = _picamera2_class(self)
        self.focus, self.scans, self.first_frame_s, self.no_dma_heap = 2, 0, 0, False
        self.sensor_modes, self.controls, self.level = modes, {}, 120
        self.camera_controls = dict.fromkeys(
            _CONTROLS.split() + ["AfMode", "AfTrigger"] * (modes is MODULE_3)
        )
        self.busy = self.hung = self.stuck_job = self.open = False

    def global_camera_info(self):
        return [
            {"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825"},
            {"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"},
        ]

    def create_video_configuration(self, main, sensor, controls, buffer_count):
        if not isinstance(main["size"], tuple) or any(length % 2 for length in main["size"]):
            raise RuntimeError("width and height should be even")
        return {"main": main, "sensor": sensor, "controls": controls}

    def configure(self, configuration):
        self.configuration = configuration

    def start(self):
        self.set_controls(self.configuration["controls"])

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls |= controls
        self.scans += "AfTrigger" in controls

    def capture_arrays(self, names, wait=None):
        if self.hung or (wait and wait < self.first_frame_s):
            assert wait is not None, "this would never return"
            self.stuck_job = True
            raise TimeoutError
        image = np.full((*self.configuration["main"]["size"][::-1], 3), self.level, np.uint8)
        exposure = {"ExposureTime": 20000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.6)}
        return [image], exposure | {"AfState": self.focus}

    def cancel_all_and_flush(self):
        self.stuck_job = False


class Webcams:
    """cv2.VideoCapture. Once unplugged, an open one stays "opened" and never reads again."""

    def __init__(self, layout="MJPG"):
        self.plugged, self.stale, self.settings, self.layout = True, False, [], layout
        self.next_reads = []  # each "corrupt" or "empty"

    def __call__(self, device, backend):
        self.device, self.opened, self.stale = device, self.plugged, False
        return self

    def isOpened(self):  # noqa: N802
        return self.opened

    def set(self, name, value):
        self.settings.append(name)

    def read(self):
        if self.next_reads:
            if self.next_reads.pop(0) == "empty":
                raise cv2.error("!buf.empty() in function 'imdecode_'")
            return False, None
        self.stale |= not self.plugged
        shape = (720, 1280, 3) if self.layout in ("MJPG", "YUYV") else (1, 720 * 1280 * 3)
        return (False, None) if self.stale else (True, np.zeros(shape, np.uint8))

    def get(self, name):
        sizes = {cv2.CAP_PROP_FRAME_WIDTH: 1280, cv2.CAP_PROP_FRAME_HEIGHT: 720}
        return float((sizes | {cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*self.layout)})[name])

    def release(self):
        self.opened = False
