## The first run, and choosing a camera

ui-setup-language = Language
ui-setup-camera = Which camera watches the table?
ui-setup-next = Next
ui-setup-back = Back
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
ui-secure-help = The code travels only over a secure connection. Your browser will warn that it is not private, because this table made its own certificate. Choose Advanced or Show Details, and go on.
ui-secure = Go to the secure page

## The phone that is the camera

ui-phone-lens = Lens
ui-phone-tap-help = This phone wants a tap before it films again.
ui-phone-tap = Tap to resume

## Old browsers

old-browser = This browser is too old for cacho, so it shows only the score. The oldest that work are { $oldest }. On a TV, plug in a laptop or a streaming stick.
