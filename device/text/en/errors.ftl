## Dice, players and house rules

bad-faces = "{ $text }" is not a set of dice; the faces are { $valid }
bad-count = "{ $text }" has { $found } dice, not { $count }
bad-seat = there is no player { $text }
bad-counts = give { $count } numbers from 0 to { $most }
not-a-contest = in { $game } one hand does not beat another
bad-throws = the re-rolls left can be { $valid }
bad-player-count = this game takes { $least } to { $most } players or hands, not { $found }
bad-name = { $name } cannot be a name: it takes 1 to { $most } printable characters
same-name = two players are called { $name }
unknown-game = unknown game "{ $name }"; choose from { $valid }
unknown-preset = unknown preset "{ $name }"; choose from { $valid }
unknown-rule = unknown house rule "{ $name }"; choose from { $valid }
bad-rule-value = { $name } cannot be "{ $text }"; choose from { $valid }
no-limit = goals and minutes cannot both be 0: the match would never end
wrong-dice = { $game } is played with pip dice

## Notation

at-line = line { $line }: { $why }
in-file = { $file }: { $why }
not-text = this is not a text file
not-notation = this is not a match record: its first line must be "cacho { $version }"
newer-notation = this record is in notation { $found }, and this release reads { $version }; update cacho
header-missing = the "{ $name }:" line is missing
header-twice = "{ $name }:" is given twice
unknown-player = no player is called "{ $name }"; the players are { $valid }
unknown-move = "{ $text }" is not a move; write a player and one of { $valid }
bad-line = write it as: { $form }

## Files

file-missing = { $file }: no such file
file-unreadable = { $file }: cannot be read ({ $why })
file-unwritable = { $file }: cannot be written ({ $why })
file-empty = { $file }: the file is empty
file-damaged = { $file }: the file is truncated or damaged
file-not-picture = { $file }: not an image or a film
file-not-film = { $file }: not a film; give a film or a folder of photos
file-heic = { $file }: { $format } photos are not read; save it as JPEG
file-codec = { $file }: { $codec } video is not read; save it as H.264
file-huge = { $file }: over { $most } megapixels
folder-empty = { $file }: no photos in this folder
folder-taken = { $file }: already holds files; choose an empty folder
journal-busy = another cacho is refereeing with { $folder }; stop it, or set CACHO_DATA to another folder
journal-newer = { $file }: written by a newer release; update cacho. Nothing was changed
journal-damaged = { $file }: the journal is damaged
taught-unusable = { $file }: these taught dice are damaged or from a newer release; teach them again
no-such-match = there is no match { $id }; cacho history lists them
no-matches = no match has been stored yet
teach-unfinished = the source ended before all six faces were shown

## Backups

file-exists = { $file }: already exists; choose another name
backup-foreign = { $file }: not a backup made by cacho; nothing was changed
backup-damaged = { $file }: the backup is truncated or damaged; nothing was changed
backup-newer = { $file }: made by a newer release; update cacho. Nothing was changed
backup-stray = { $file }: holds { $name }, which no backup does; nothing was changed
backup-huge = { $file }: too large, at { $size } MB unpacked; nothing was changed

## Settings

bad-toml = not valid TOML: { $why }
toml-place = line { $line }, column { $column }
unknown-setting = unknown setting { $name }; choose from { $valid }
bad-setting = { $name } has a wrong value; valid: { $valid }
setting-not-whole = { $name } takes no decimals; valid: { $valid }
pin-twice = pins: GPIO { $pin } is used twice
bad-area = camera.area must be [left, top, right, bottom], at least 0.1 wide and high

## Cameras and the page

camera-missing = no camera was found
camera-busy = the camera is busy or not allowed ({ $why })
camera-stalled = the camera has stopped sending pictures; check its cable
camera-format = the camera sends its pictures as { $format }, which cannot be read
camera-library = picamera2 will not load ({ $why }); run the installer again, which keeps the system's numpy
camera-unused = this table plays with no camera
no-camera = the camera has sent no picture yet
stream-address = a camera's address looks like http://HOST:PORT/PATH or rtsp://USER:PASSWORD@HOST/PATH; in a password, write / ? # @ as %2F %3F %23 %40
stream-unreachable = the camera at { $address } does not answer
stream-refused = the camera at { $address } answers but gives no video; check the path, the user and the password
stream-stalled = the camera at { $address } has stopped sending pictures
phone-missing = no phone is the camera yet: scan the QR code on the Camera tab, or under Menu, Phone
phone-silent = the phone has stopped sending pictures; wake it, tap its screen, and check its Wi-Fi
phone-turned = the phone has turned; hold it still
phone-taken = another phone is already the camera
phone-frame = the phone's picture is not a JPEG of { $least } to { $most } pixels a side
phone-not-asked = this table does not use a phone as its camera; choose one on the Camera tab
phone-only-play = a phone is the camera only for cacho play; to teach dice there, use Menu, Teach our dice
port-taken = cannot serve the page on { $address } ({ $why })
code-needed = The table's code is needed
code-needs-https = The code is taken only over HTTPS
source-fixed = The camera cannot be changed while a film or the keyboard is in use
code-wrong = That is not the table's code
code-too-many = Too many wrong codes. Wait a minute
bad-request = That request makes no sense
too-busy = The table is busy. Try again
no-photo = There is no picture

## What the system says, by the names of its errors

system-error = error { $name }
button-name = { $name ->
    [left] left
    [right] right
   *[middle] middle
}
