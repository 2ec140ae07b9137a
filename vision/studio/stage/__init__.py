"""A bar table in 3D, with jointed arms, cups and shadows. It needs only numpy and OpenCV.

Lengths are in die edges. The table is the plane z = 0, with x to the right, y toward the camera and z up.
"""
