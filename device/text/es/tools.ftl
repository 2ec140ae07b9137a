## Órdenes

match-start = { $game }: { $players }
match-resumed = { $game }: { $players }, desde donde quedó
unfinished = sin terminar
judge-winner = Gana la mano { $number } ({ $hand }): { $why }
odds = { $first } gana a { $second } el { $percent } de las veces, jugando bien. Tal como están, { $kept ->
    [0] tira los cinco
    [5] plántate
   *[other] guarda { $keep }
}.
reading = { $file }: { $count ->
    [0] ningún dado
   *[other] { $faces }
}{ $sure ->
    [False] {" "}(con dudas)
   *[True] {""}
}
doubt = { $why ->
    [small] { $faces } muy pequeño: acerca la cámara, hasta que un dado mida 25 píxeles o más.
    [cocked] { $faces } montado, apilado o medio tapado: déjalo plano y a la vista.
    [cut-off] { $faces } cortado por el borde de la imagen: muévelo hacia el centro.
    [glare] { $faces } hay un reflejo en la cara: mueve la lámpara a un lado o ponle una pantalla.
    [dark] { $faces } muy oscuro: pon más luz.
    [blurred] { $faces } borroso: deja quieta la cámara y revisa el enfoque.
    [colours] { $faces } una figura que solo distingo por el color, y cada fabricante usa los suyos: ejecuta "cacho teach --dice poker" una vez.
    [unlike] { $faces } no se parece a ninguna cara que conozca: revisa --dice, mira desde arriba o ejecuta "cacho teach --dice { $dice }".
    [maybe-not] { $faces } quizá no sea un dado: retíralo o, si lo es, prueba sobre una superficie más lisa.
    [covered] Algo tapa un dado: retíralo.
   *[uncounted] Hay algo más que podría ser un dado: retira lo que no lo sea o acerca la cámara.
}
keyboard-help = Escribe una jugada por línea, como "1 tira 33325" o "2 guarda 11 tira 446"; "ayuda" las muestra todas. Ctrl-D termina.
panel-mock = Los LED, el zumbador y la OLED son simulados.
page-at = Página: { $link } (código { $code })
page-opening = Abriendo { $link } en tu navegador. Deja esta ventana abierta; Ctrl-C termina.
phone-at = Escanea esto con el celular que hará de cámara, y acepta su aviso sobre el certificado: { $link } (código { $code })
teach-forgotten = Dados enseñados olvidados.
backup-made = Guardado en { $file }.
report-holds = { $photographs ->
    [0] No lleva imágenes de la mesa.
   *[other] Lleva imágenes de la mesa, en las que puede verse a quien estaba ahí. Fotos: { $photographs }. Repeticiones: { $replays }.
} Tiene los nombres de los jugadores, y ningún código ni contraseña.
report-read-me = LEEME.txt
report-about = Para arbitrarlo de nuevo: cacho replay ARCHIVO
report-rerun = { $differs ->
    [0] Con las mismas pruebas, el árbitro llega a las mismas jugadas.
   *[other] Con las mismas pruebas, el árbitro difiere en la jugada { $differs }.
}
report-no-evidence = Este informe tiene las jugadas, pero no las pruebas del árbitro.
report-damaged = { $file } no es un informe, o está dañado
restored = Repuesto en { $folder }.
restored-aside = Repuesto. Lo que había antes se conserva en { $folder }.
teach-refused = { $file }: no me sirve como cara { $face }: { $why ->
    [no-dice] no encuentro dados
    [mixed] no todos sus dados muestran la misma cara
    [repeated] muestra la misma cara que la foto anterior
   *[other-face] sus dados muestran otra cara; nombra las fotos para que queden en orden del 1 al 6
}. No aprendí nada
teach-extra = { $file }: es una séptima cara; deja en la carpeta una foto de cada cara. No aprendí nada
teach-skipped = { $file }: la salto, porque muestra la misma cara que la foto anterior
recorded = { $file }: { $faces }
record-done = Guardado en { $folder }. Compara readings.jsonl con las fotos y pon la carpeta en tests/fixtures/recordings.

## Ajuste de la cámara

advice-good = La imagen es buena
advice-no-dice = No se ven dados: tira unos. Si ya los hay, revisa el enfoque y la luz
advice-covered = Hay una mano u otra cosa sobre los dados
advice-dark = Muy oscuro: pon una lámpara sobre la mesa
advice-glare = Reflejos: aparta la lámpara o pon un paño
advice-small = Los dados se ven muy pequeños: baja la cámara
advice-blurred = Desenfocado: ajusta o limpia la lente

## El doctor

check-name = { $name ->
    [settings] Ajustes
    [reader] Lector
    [journal] Registro
    [camera] Cámara
    [picture] Imagen
    [gpio] GPIO
    [buttons] Botones
    [oled] OLED
    [groups] Grupos
    [i2c] I2C
    [page] Página
    [service] Servicio
   *[power] Corriente
}
check-fine = bien
check-mock = piezas simuladas, porque esto no es una Raspberry Pi o lo piden los ajustes
check-reader = onnxruntime { $runtime }, OpenCV { $opencv }, numpy { $numpy }
check-journal = { $count } partidos en { $folder }, { $free } MB libres
check-camera = { $size } píxeles
check-phone = un celular, que se comprueba en su propia pantalla con cacho play
check-walked = encendí cada LED de izquierda a derecha y toqué una melodía; el que no se encendió está al revés o en otro pin
check-press = Pulsa los botones izquierdo, del medio y derecho...
check-not-pressed = no se pidió pulsarlos, porque no hay nadie en la terminal
check-oled = mostré un mensaje con marco; si viste ruido, cambia display.driver
oled-test = Si esto se lee bien y tiene marco, la OLED está bien
mend-service = está en marcha y ocupa la cámara y los pines. Ejecuta: sudo systemctl stop cacho
mend-reader = { $why }. Ejecuta otra vez el instalador; onnxruntime 1.21.0 no funciona en la Pi 4
mend-reader-elsewhere = { $why }. Instala cacho otra vez, en un entorno virtual nuevo
mend-journal = no se puede escribir en { $folder }, o tiene menos de { $least } MB libres. Libera espacio o baja photos_mb
mend-camera = { $why }. { $kind ->
    [pi] Sin corriente, vuelve a conectar el cable (mejor de menos de 50 cm) y prueba: rpicam-hello --list-cameras
    [stream] Revisa que la cámara o su aplicación esté encendida y en esta red, y prueba su dirección en un reproductor de video
    [file] Revisa camera.source en los ajustes
   *[webcam] Vuelve a conectar la cámara web y cierra otros programas que la usen; o usa un celular: cacho play --source phone
}
mend-gpio = { $why }. Instala python3-lgpio, únete al grupo gpio y ejecuta desde una carpeta donde puedas escribir
mend-buttons = sin pulsar: { $names }. Cada uno une su pin con tierra
mend-stuck = pulsados o en corto: { $names }
mend-oled = { $why }. Revisa SDA en el pin 3, SCL en el pin 5 y display.address; i2cdetect -y 1 muestra lo que responde
mend-groups = faltan: { $names }. Ejecuta: sudo usermod -aG { $names } { $user }, y vuelve a entrar
mend-i2c = el bus está apagado o va a menos de 400 kHz. Ejecuta el instalador y reinicia
mend-page = { $why }. Elige otro web.port
mend-power = la fuente ha caído de tensión, lo que daña tarjetas y detiene cámaras. Usa la oficial
