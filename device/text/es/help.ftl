## cacho --help

help-cacho = Un árbitro de dados para la mesa de un bar. Sin ninguna orden, inicia la mesa y abre su página.
help-usage = uso:{" "}
help-commands = órdenes
help-options = opciones
help-arguments = argumentos
help-help = muestra esta ayuda y termina
help-version = muestra la versión y termina

## Órdenes

command-demo = un partido entero, sin aparato ni cámara
command-play = arbitra un partido
command-read = lee los dados de fotos, carpetas y videos
command-judge = quién gana y por qué; con - lee un duelo por línea
command-odds = la probabilidad exacta de la primera mano, y qué guardar; o la de un partido
command-advise = la mejor jugada en una hoja de puntos, y los puntos que cabe esperar
command-history = muestra los partidos guardados
command-export = imprime un partido guardado
command-replay = arbitra de nuevo el acta de un partido
command-league = la tabla de posiciones
command-import = añade a la liga partidos de otra parte
command-players = muestra los jugadores conocidos, o cambia un nombre
command-backup = guarda todos los datos y los ajustes en un solo archivo comprimido
command-restore = repone un respaldo, y aparta los datos actuales
command-report = guarda en un zip todo lo que muestra por qué un partido salió así
command-doctor = revisa cada pieza y explica cómo arreglarla
command-teach = aprende los dados de esta mesa
command-record = guarda mesas quietas y sus lecturas, para las pruebas

## Opciones

option-config = el archivo de ajustes
option-lang = el idioma
option-json = imprime líneas JSON
option-verbose = anota lo que ve y hace, y por qué
option-source = de dónde viene el juego: camera (la cámara), phone (un celular), keyboard (el teclado), none (nada), el número de una cámara web, la dirección de una transmisión, un video o una carpeta. Con none, los tiros se marcan en la página
option-game = el juego
option-players = en un juego de dos lados, primero el de la izquierda
option-dice = el tipo de dados: de puntos (pips) o de póker
option-sets = juegos de dados, en un juego de dos lados
option-preset = { $presets }
option-rule = una regla de la casa; se puede repetir
option-host = dirección en que se sirve la página (si no se da, solo esta máquina)
option-port = puerto de la página; 0 toma uno libre
option-seed = otro número, otro partido
option-annotate = guarda imágenes de lo leído
option-throws = repeticiones que quedan (si no se da, todas)
option-filled = las casillas ya llenas, separadas por comas
option-csv = para una hoja de cálculo
option-spanish = con la notación y los encabezados en español
option-tonight = solo los partidos de esta noche
option-month = solo ese mes, como 2026-03
option-forget = vuelve a los dados que cacho conocía de fábrica
option-tables = cuántas guardar
option-paths = fotos, carpetas o videos
option-hands = como 33325 o kkaq10
option-pair = dos, como 33325 11446
option-match = el acta de un partido, en lugar de las manos
option-hand = como 33325
option-id = si no se da, el más reciente
option-file = el acta de un partido
option-files = actas, o el respaldo de otra mesa
option-to = el zip que se escribe
option-zip = el respaldo
option-folder = dónde guardarlas
option-change = renombra ANTERIOR NUEVO. Si el nombre nuevo ya existe, une a los dos
placeholder = { $name ->
    [COMMAND] ORDEN
    [FILE] ARCHIVO
    [FOLDER] CARPETA
    [PATH] RUTA
    [HAND] MANO
    [SOURCE] FUENTE
    [HOST] DIRECCIÓN
    [BOXES] CASILLAS
    [RULE] NOMBRE=VALOR
    [MONTH] MES
    [WORD] PALABRA
   *[other] { $name }
}

## Errores en la línea de órdenes

usage-argument = { $name }: { $why }
usage-required = falta: { $names }
usage-unknown = no entiendo: { $text }
usage-choice = { $text } no vale; elige entre { $valid }
usage-value = le falta su valor
usage-no-value = no lleva valor, y tiene { $text }
usage-number = { $text } no es un número de { $least } a { $most }
