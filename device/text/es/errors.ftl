## Dados, jugadores y reglas

bad-faces = "{ $text }" no son dados; las caras son { $valid }
bad-count = "{ $text }" tiene { $found } dados, no { $count }
bad-seat = no hay jugador { $text }
bad-counts = hacen falta { $count } números de 0 a { $most }
not-a-contest = en { $game } una mano no le gana a otra
bad-throws = las repeticiones que quedan pueden ser { $valid }
bad-player-count = este juego lleva de { $least } a { $most } jugadores o manos, no { $found }
bad-name = { $name } no sirve de nombre: lleva de 1 a { $most } caracteres imprimibles
same-name = dos jugadores se llaman { $name }
unknown-game = juego desconocido "{ $name }"; elige entre { $valid }
unknown-preset = preajuste desconocido "{ $name }"; elige entre { $valid }
unknown-rule = regla desconocida "{ $name }"; elige entre { $valid }
bad-rule-value = { $name } no puede ser "{ $text }"; elige entre { $valid }
no-limit = goles y minutos no pueden ser 0 a la vez: el partido no terminaría
wrong-dice = { $game } se juega con dados de puntos

## Notación

at-line = línea { $line }: { $why }
in-file = { $file }: { $why }
not-text = no es un archivo de texto
not-notation = no es el acta de un partido: su primera línea debe ser "cacho { $version }"
newer-notation = el acta usa la notación { $found } y esta versión lee la { $version }; actualiza cacho
header-missing = falta la línea "{ $name }:"
header-twice = "{ $name }:" aparece dos veces
unknown-player = ningún jugador se llama "{ $name }"; los jugadores son { $valid }
unknown-move = "{ $text }" no es una jugada; escribe un jugador y una de { $valid }
bad-line = escríbelo así: { $form }

## Archivos

file-missing = { $file }: no existe
file-unreadable = { $file }: no se puede leer ({ $why })
file-unwritable = { $file }: no se puede escribir ({ $why })
file-empty = { $file }: el archivo está vacío
file-damaged = { $file }: el archivo está cortado o dañado
file-not-picture = { $file }: no es una imagen ni un video
file-not-film = { $file }: no es un video; indica un video o una carpeta de fotos
file-heic = { $file }: no leo fotos { $format }; guárdala como JPEG
file-codec = { $file }: no leo video { $codec }; guárdalo como H.264
file-huge = { $file }: pasa de { $most } megapíxeles
folder-empty = { $file }: no hay fotos en esta carpeta
folder-taken = { $file }: ya tiene archivos; elige una carpeta vacía
journal-busy = otro cacho está arbitrando con { $folder }; detenlo o pon otra carpeta en CACHO_DATA
journal-newer = { $file }: lo escribió una versión más nueva; actualiza cacho. No se cambió nada
journal-damaged = { $file }: el registro está dañado
taught-unusable = { $file }: estos dados enseñados están dañados o son de una versión más nueva; enséñalos otra vez
no-such-match = no existe el partido { $id }; cacho history los muestra
no-matches = todavía no hay partidos guardados
teach-unfinished = la fuente terminó antes de mostrar las seis caras

## Respaldos

file-exists = { $file }: ya existe; elige otro nombre
backup-foreign = { $file }: no es un respaldo hecho por cacho; no se cambió nada
backup-damaged = { $file }: el respaldo está cortado o dañado; no se cambió nada
backup-newer = { $file }: lo hizo una versión más nueva; actualiza cacho. No se cambió nada
backup-stray = { $file }: contiene { $name }, que no va en un respaldo; no se cambió nada
backup-huge = { $file }: es demasiado grande, { $size } MB al descomprimirlo; no se cambió nada

## Ajustes

bad-toml = no es TOML válido: { $why }
toml-place = línea { $line }, columna { $column }
unknown-setting = ajuste desconocido { $name }; elige entre { $valid }
bad-setting = { $name } tiene un valor incorrecto; válidos: { $valid }
setting-not-whole = { $name } no lleva decimales; válidos: { $valid }
pin-twice = pins: el GPIO { $pin } se usa dos veces
bad-area = camera.area debe ser [izquierda, arriba, derecha, abajo], de al menos 0.1 de ancho y de alto

## Cámaras y la página

camera-missing = no se encontró ninguna cámara
camera-busy = la cámara está ocupada o falta permiso ({ $why })
camera-stalled = la cámara dejó de enviar imágenes; revisa el cable
camera-format = la cámara envía sus imágenes como { $format }, que no se puede leer
camera-library = picamera2 no carga ({ $why }); ejecuta otra vez el instalador, que conserva el numpy del sistema
camera-unused = esta mesa juega sin cámara
no-camera = la cámara aún no ha enviado ninguna imagen
stream-address = la dirección de una cámara es como http://EQUIPO:PUERTO/RUTA o rtsp://USUARIO:CLAVE@EQUIPO/RUTA; en la clave, escribe / ? # @ como %2F %3F %23 %40
stream-unreachable = la cámara en { $address } no responde
stream-refused = la cámara en { $address } responde pero no da video; revisa la ruta, el usuario y la clave
stream-stalled = la cámara en { $address } dejó de enviar imágenes
phone-missing = falta el celular que hará de cámara: escanea el QR de la pestaña Cámara, o el de Menú, Celular
phone-silent = el celular dejó de enviar imágenes; despiértalo, toca su pantalla y revisa su wifi
phone-turned = el celular giró; déjalo quieto
phone-taken = otro celular ya hace de cámara
phone-frame = la imagen del celular no es un JPEG de { $least } a { $most } píxeles de lado
phone-not-asked = esta mesa no usa un celular como cámara; elígelo en la pestaña Cámara
phone-only-play = el celular hace de cámara solo con cacho play; allí los dados se enseñan desde el Menú
port-taken = no puedo servir la página en { $address } ({ $why })
code-needed = Hace falta el código de la mesa
code-needs-https = El código solo se acepta por HTTPS
source-fixed = No se puede cambiar de cámara mientras se usa un video o el teclado
code-wrong = Ese no es el código de la mesa
code-too-many = Demasiados intentos. Espera un minuto
bad-request = Esa petición no tiene sentido
too-busy = La mesa está ocupada. Prueba otra vez
no-photo = No hay imagen

## Lo que dice el sistema, por el nombre de cada error

system-error = { $name ->
    [EACCES] sin permiso
    [EPERM] operación no permitida
    [EISDIR] es una carpeta
    [ENOTDIR] no es una carpeta
    [ENOSPC] no queda espacio
    [EROFS] el disco es de solo lectura
    [EBUSY] está ocupado
    [EIO] error de entrada o salida
    [EADDRINUSE] la dirección ya está en uso
    [EADDRNOTAVAIL] esta máquina no tiene esa dirección
    [ECONNREFUSED] conexión rechazada
    [ENOENT] no existe
    [EREMOTEIO] no responde
    [DeviceNotFoundError] no responde
    [DevicePermissionError] sin permiso
    [ModuleNotFoundError] falta instalar su programa
    [SQLITE_BUSY] está ocupado
    [SQLITE_CANTOPEN] no se deja abrir
   *[other] error { $name }
}
button-name = { $name ->
    [left] izquierdo
    [right] derecho
   *[middle] del medio
}
