## Commands

match-start = { $game }: { $players }
match-resumed = { $game }: { $players }, from where it was left
unfinished = unfinished
judge-winner = Hand { $number } ({ $hand }) wins: { $why }
odds = { $first } beats { $second } { $percent } of the time, with best play. As they lie, { $kept ->
    [0] throw all five
    [5] stand
   *[other] keep { $keep }
}.
reading = { $file }: { $count ->
    [0] no dice
   *[other] { $faces }
}{ $sure ->
    [False] {" "}(not sure)
   *[True] {""}
}
doubt = { $why ->
    [small] { $faces } too small: move the camera closer, until a die is 25 pixels across or more.
    [cocked] { $faces } cocked, stacked or partly covered: lay it flat and in the clear.
    [cut-off] { $faces } cut off by the edge of the picture: move it toward the middle.
    [glare] { $faces } glare on the face: move the lamp to one side, or shade it.
    [dark] { $faces } too dark: add light.
    [blurred] { $faces } blurred: hold the camera still, and check its focus.
    [colours] { $faces } a portrait known only by its colour, and makers differ: run "cacho teach --dice poker" once.
    [unlike] { $faces } unlike any face I know: check --dice, look from straight above, or run "cacho teach --dice { $dice }".
    [maybe-not] { $faces } may not be a die: take it away, or if it is one, try a plainer surface.
    [covered] Something covers a die: take it away.
   *[uncounted] Something else here might be a die: clear away what is not, or move the camera closer.
}
keyboard-help = Type a move a line, such as "1 throws 33325" or "2 keeps 11 throws 446"; "help" lists them all. Ctrl-D ends.
panel-mock = The LEDs, buzzer and OLED are mock ones.
page-at = Page: { $link } (code { $code })
page-opening = Opening { $link } in your browser. Leave this window open; Ctrl-C ends.
phone-at = Scan this with the phone that will be the camera, and accept its warning about the certificate: { $link } (code { $code })
teach-forgotten = The taught dice are forgotten.
backup-made = Saved in { $file }.
report-holds = { $photographs ->
    [0] It holds no pictures of the table.
   *[other] It holds pictures of the table, which may show whoever was at it. Photographs: { $photographs }. Replays: { $replays }.
} It has the players' names, and no code or password.
report-read-me = README.txt
report-about = To referee it again: cacho replay FILE
report-rerun = { $differs ->
    [0] From the same evidence, the referee comes to the same moves.
   *[other] From the same evidence, the referee differs at move { $differs }.
}
report-no-evidence = This report has the moves, and none of the referee's evidence.
report-damaged = { $file } is not a report, or it is damaged
restored = Restored in { $folder }.
restored-aside = Restored. What was there before is kept in { $folder }.
teach-refused = { $file }: not learned as face { $face }: { $why ->
    [no-dice] I find no dice in it
    [mixed] its dice do not all show the same face
    [repeated] it shows the same face as the picture before
   *[other-face] its dice show another face; name the pictures so that they sort from 1 to 6
}. Nothing was learned
teach-extra = { $file }: a seventh face; leave one picture of each face in the folder. Nothing was learned
teach-skipped = { $file }: skipped, since it shows the same face as the picture before
recorded = { $file }: { $faces }
record-done = Saved in { $folder }. Check readings.jsonl against the pictures, then put the folder in tests/fixtures/recordings.

## Setting up the camera

advice-good = The picture is good
advice-no-dice = No dice in view: throw some. If there are some, check the focus and the light
advice-covered = A hand or something else is over the dice
advice-dark = Too dark: put a lamp over the table
advice-glare = Glare: move the lamp aside, or lay a cloth
advice-small = The dice are too small: lower the camera
advice-blurred = Out of focus: adjust the lens, or wipe it

## The doctor

check-name = { $name ->
    [settings] Settings
    [reader] Reader
    [journal] Journal
    [camera] Camera
    [picture] Picture
    [gpio] GPIO
    [buttons] Buttons
    [oled] OLED
    [groups] Groups
    [i2c] I2C
    [page] Page
    [service] Service
   *[power] Power
}
check-fine = fine
check-mock = mock parts, since this is not a Raspberry Pi or the settings ask for them
check-reader = onnxruntime { $runtime }, OpenCV { $opencv }, numpy { $numpy }
check-journal = { $count } matches in { $folder }, { $free } MB free
check-camera = { $size } pixels
check-phone = a phone, which is checked on its own screen during cacho play
check-walked = lit each LED from left to right, then played a tune; one that stayed dark is reversed or on another pin
check-press = Press the left, middle and right buttons...
check-not-pressed = not asked for, since nobody is at a terminal
check-oled = a framed message was shown; if you saw noise, change display.driver
oled-test = If this is clear and framed, the OLED is right
mend-service = it is running and holds the camera and the pins. Run: sudo systemctl stop cacho
mend-reader = { $why }. Run the installer again; onnxruntime 1.21.0 does not run on a Pi 4
mend-reader-elsewhere = { $why }. Install cacho again, in a new virtual environment
mend-journal = { $folder } cannot be written, or has under { $least } MB free. Free some space, or lower photos_mb
mend-camera = { $why }. { $kind ->
    [pi] With the power off, reseat the cable (under 50 cm is safest), then try: rpicam-hello --list-cameras
    [stream] Check that the camera or its app is on and on this network, and try its address in a video player
    [file] Check camera.source in the settings
   *[webcam] Plug the webcam in again and close other programs that use it; or use a phone: cacho play --source phone
}
mend-gpio = { $why }. Install python3-lgpio, join the gpio group, and run from a folder that you can write to
mend-buttons = not pressed: { $names }. Each joins its pin to ground
mend-stuck = held down or shorted: { $names }
mend-oled = { $why }. Check SDA on pin 3, SCL on pin 5 and display.address; i2cdetect -y 1 lists what answers
mend-groups = missing: { $names }. Run: sudo usermod -aG { $names } { $user }, and log in again
mend-i2c = the bus is off or under 400 kHz. Run the installer, and reboot
mend-page = { $why }. Choose another web.port
mend-power = the supply has sagged, which corrupts cards and stalls cameras. Use the official one
