"""A Camera Module 3 behind the real picamera2. libcamera gives its types, and this stands for its pipeline.

libcamera's own virtual camera will not do: it refuses the raw stream that picamera2 asks for.
"""

import os
from types import SimpleNamespace

import libcamera
from libcamera import Rectangle, Size, controls

MODES = {(1536, 864): (768, 432, 3072, 1728), (2304, 1296): (0, 0, 4608, 2592)}
RANGES = {
    "AeEnable": (False, True),
    "AwbEnable": (False, True),
    "AeFlickerMode": (0, 1),
    "AeFlickerPeriod": (100, 10**6),
    "AfMode": (0, 2),
    "AfTrigger": (0, 1),
    "AnalogueGain": (1.0, 16.0),
    "ColourGains": (0.0, 32.0),
    "ExposureTime": (26, 10**6),
    "FrameDurationLimits": (17849, 10**8),
}


class Thing:
    """As SimpleNamespace, but it can be a key."""

    def __init__(self, **fields):
        vars(self).update(fields)


class Configuration(list):
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        for stream in self:
            stream.stride = (
                4 * stream.size.width if "X" in str(stream.pixel_format) else 3 * stream.size.width
            )
            stream.frame_size = stream.stride * stream.size.height
        return libcamera.CameraConfiguration.Status.Valid


class Request:
    status = libcamera.Request.Status.Complete

    def __init__(self, camera, cookie):
        self.cookie, self.buffers, self.metadata = cookie, {}, {}
        self.add_buffer = self.buffers.__setitem__
        self.set_control = lambda control, value: camera.asked.append((control.name, value))

    def reuse(self):
        pass


class Camera:
    """It is its own camera manager. A frame is completed at once, unless the cable is `loose`."""

    id = "/base/axi/pcie@120000/rp1/i2c@88000/imx708@1a"

    def __init__(self):
        self.cameras, self.event_fd = [self], os.eventfd(0, os.EFD_NONBLOCK)
        self.properties = {Thing(name="Model"): "imx708", Thing(name="ColorFilterArrangement"): 0}
        self.busy = self.acquired = self.loose = False
        self.focus, self.mode, self.asked, self._ready = 2, (2304, 1296), [], []

    @property
    def controls(self):
        ranges = RANGES | {"ScalerCrop": (Rectangle(0, 0, 64, 64), Rectangle(*MODES[self.mode]))}
        return {
            getattr(controls, name): SimpleNamespace(min=least, max=most, default=least)
            for name, (least, most) in ranges.items()
        }

    def acquire(self):
        if self.busy or self.acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.acquired = True

    def release(self):
        self.acquired = False

    def generate_configuration(self, roles):
        raw = SimpleNamespace(
            pixel_formats=[libcamera.PixelFormat("SRGGB10_CSI2P")],
            sizes=lambda _: [Size(*size) for size in MODES],
        )
        return Configuration(SimpleNamespace(formats=raw, stream=Thing()) for _ in roles)

    def configure(self, configuration):
        size = configuration.sensor_config.output_size
        self.mode = size.width, size.height

    def create_request(self, cookie):
        return Request(self, cookie)

    def start(self, first_controls):
        self.asked += [(control.name, value) for control, value in first_controls.items()]

    def stop(self):
        self._ready.clear()

    def queue_request(self, request):
        request.metadata = {
            controls.ExposureTime: 20000,
            controls.AnalogueGain: 2.0,
            controls.ColourGains: (1.9, 1.6),
            controls.AfState: self.focus,
        }
        if not self.loose:
            self._ready.append(request)
            os.eventfd_write(self.event_fd, 1)

    def get_ready_requests(self):
        os.eventfd_write(self.event_fd, 1)  # so that there is something to clear
        os.eventfd_read(self.event_fd)
        return [self._ready.pop(0) for _ in range(len(self._ready))]
