## The first run, and choosing a camera

ui-setup-language = Language
ui-setup-camera = Which camera watches the table?
ui-setup-next = Next
ui-setup-back = Back
ui-setup-aim = Try a throw from each seat
ui-setup-skip = Skip the check
ui-setup-play = Start playing
ui-source-change = Change the camera
ui-source-phone = A phone
ui-source-phone-help = On the same Wi-Fi, with no app to install
ui-source-camera = This machine's camera
ui-source-camera-help = A webcam, or a Raspberry Pi's own
ui-source-stream = A network camera
ui-source-stream-help = By its http:// or rtsp:// address
ui-source-none = No camera
ui-source-none-help = Tap each throw on the page
ui-source-webcam = Camera
ui-source-address = Address
ui-source-connect = Connect
ui-source-scan = Scan this with the phone that will be the camera.
ui-source-warning = Its browser will warn that the connection is not private, because this machine made its own certificate. Choose Advanced or Show Details, and go on.
ui-source-firewall = If nothing loads, allow cacho through this machine's firewall, and turn off the phone's mobile data.
ui-source-unreachable = No phone can reach this page: cacho was started for this machine only.
ui-source-share = Let phones on this Wi-Fi open the page
ui-source-players = The players scan this, to follow and correct the match.
ui-source-mount = Fix the camera 40 to 55 cm above the table, looking straight down: on an overhead stand, or on a slat that sticks out 30 cm from a shelf or a stack of boxes.
ui-backup = Save a backup
ui-report = Save a report
ui-report-help = A report lets cacho's makers see why this match went as it did. It has the players' names and every photograph and replay of the match, and lists them. It has no code or password.
ui-secure-help = The code travels only over a secure connection. Your browser will warn that it is not private, because this table made its own certificate. Choose Advanced or Show Details, and go on.
ui-secure = Go to the secure page

## The aiming check

aim-throw = Throw five dice from the cup, from each seat in turn. Seats seen: { $seen } of { $seats }.
aim-seen = The five dice, the cup and the arm were seen. Pick the dice up.
aim-same-seat = That seat has been seen already. If it was another, sit further apart.
aim-passed = The dice, the cup and each arm were seen. Pick the dice up: the table is ready.
aim-few = Only { $count } of the five dice were seen. Throw nearer the middle of the picture, or raise the camera.
aim-many = { $count } dice were seen in one throw. Clear the table, and throw five.
aim-no-cup = The cup was not seen. Turn it over inside the picture, or raise the camera.
aim-no-arm = The arm was not seen. Raise the camera until the forearm is in the picture.
aim-doubt = { $why ->
    [small] The dice are too small. Lower the camera, or choose the phone's main lens.
    [cut-off] A die is at the edge of the picture. Throw nearer the middle, or raise the camera.
    [cocked] A die is cocked or partly covered. Throw again.
    [glare] A die has glare on it. Move the lamp aside, or lay a cloth.
    [dark] It is too dark. Put a lamp over the table.
    [blurred] The dice are blurred. Wipe the lens, and steady the mount.
   *[other] A die is hard to read. Check the kind of dice, or teach them under Menu, Teach our dice.
}

## The phone that is the camera

ui-phone-lens = Lens
ui-phone-tap-help = This phone wants a tap before it films again.
ui-phone-tap = Tap to resume

## Old browsers

old-browser = This browser is too old for cacho, so it shows only the score. The oldest that work are { $oldest }. On a TV, plug in a laptop or a streaming stick.
