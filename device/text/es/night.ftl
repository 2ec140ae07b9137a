## La noche

next-up = { $count ->
    [1] Sigue { $last }
   *[other] Siguen { $others } y { $last }
}
champions = { $count ->
    [1] { $last } gana
   *[other] { $others } y { $last } comparten
} el torneo
result-and = { $result }. { $then }
night-goes-on = ¿Otra noche? En el menú
night-begun = Nueva noche, con código nuevo
round-name = { $to_go ->
    [0] Final
    [1] Semifinales
    [2] Cuartos
   *[other] Ronda { $number }
}
speech-corrected = Corregido
speech-score = { $seat }, { $score }
pad-throws = Tira { $seat }
pad-tosses = Sorteo: { $seat }
pad-clears = Despeje: { $seat }

## La liga como archivo o tabla

league-file = liga{ $tonight ->
    [1] -esta-noche
   *[other] {""}
}
column-name = nombre
column-played = jugados
column-won = ganados
column-drawn = empatados
column-lost = perdidos
column-points = puntos
no-results = todavía no terminó ningún partido de liga

## Rechazos

bad-entrants = Un torneo lleva de { $least } a { $most } jugadores
already-playing = { $name } ya está jugando
queue-full = Pueden esperar { $most } como máximo
not-in-league = Ese partido no se jugó en esta mesa
cannot-take-up = Solo se retoma un partido sin terminar de esta mesa
unknown-person = ningún jugador se llama "{ $name }"; cacho players los muestra
were-rivals = { $old } y { $new } se han enfrentado, así que son dos personas
bad-players-command = escríbelo así: cacho players renombra ANTERIOR NUEVO
rename-on-the-page = cacho está arbitrando; cambia el nombre en su página, en Liga, o detenlo primero

## La terminal

tap-on-the-page = Marca cada tiro en la página.
no-camera-so-tap = No encontré cámara, así que marca cada tiro en la página. Para un celular, añade --host 0.0.0.0.
typed-help =
    Una jugada por línea. Empieza con el nombre del jugador o su número de asiento:
      1 sortea 4 · 1 tira 33325 · 1 guarda 333 tira 16 · 1 repite 12345 · 1 se planta
      1 voltea 3 · 1 se sienta · 1 despeja 5 · 1 anota full · decide
      Dani entra tras 1 · 2 pasa · 2 se va
      1 gana · fija marcador 1-0 pelota 3 capitán 1
    También deshacer, rehacer, pausa, seguir y ayuda. Ctrl-D termina.

## El menú

menu-people = Gente y cola
menu-joins = Alguien entra
menu-skips = Alguien pasa
menu-leaves = Alguien se va
menu-sits-after = Se sienta tras
menu-wait = Poner en la cola
menu-stop-waiting = Sacar de la cola
menu-take-up = Retomar un partido
menu-new-night = Nueva noche
menu-new-night-asks = Cambiará el código
menu-other-players = Otros jugadores
menu-how-many = ¿Cuántos?
menu-seat = Asiento { $number }
menu-in-play = Hay partido en juego
menu-set-aside = Dejarlo para luego

## La página

ui-other-language = English
ui-erase = Borrar
ui-turn-it = Voltearlo
ui-tap-held = Toca los dados que cambian
ui-tap-new = Al repetir salió:
ui-name = Nombre
ui-add = Añadir
ui-leave-it = Cancelar
ui-clear = Quitar todos
ui-move-up = Subir
ui-first = Adelante
ui-take-out = Quitar
ui-they-wait = Esperan. El que gana se queda
ui-queue = Cola
ui-queue-help = El que gana se queda. Tras el final, el próximo tiro empieza el partido siguiente.
ui-come-and-go = Entrar o irse
ui-joins = ¿Quién entra?
ui-sits-after = Se sienta tras
ui-at-the-table = En la mesa
ui-skips = Pasa
ui-leaves = Se va
ui-format = Modalidad
ui-start-tournament = Empezar el torneo
ui-start-another = Empezar otro
ui-replace-match = Hay un partido en juego
ui-replace-match-help = Quedará guardado, y se puede retomar desde Liga.
ui-replace-tournament = Hay un torneo en juego
ui-replace-tournament-help = El torneo termina. Sus partidos siguen contando en la liga.
ui-call-off = Terminar el torneo
ui-champion = Campeón
ui-take-up = Retomarlo
ui-counts = Cuenta como
ui-tonight = Esta noche
ui-all-time = Histórico
ui-all-games = Todos
ui-lost = P
ui-head-to-head = Cara a cara
ui-rename-or-merge = Cambiar el nombre o unir
ui-rename = Cambiar
ui-same-person = O toca quién es en verdad:
ui-merge = Unir
ui-merge-help = Los dos serán un solo jugador, con todos sus partidos. No se puede deshacer.
ui-new-night = Nueva noche
ui-new-night-help = La tabla de esta noche, la cola y el torneo empiezan de cero. La mesa recibe un código nuevo.
ui-night-goes-on = Sigue la misma noche.
ui-tv = Vista para la tele
ui-watch = Míralo en tu celular
ui-speak = Activar la voz
value-league = De liga
value-friendly = Amistoso
value-removed = Anulado
value-round-robin = Todos contra todos
value-knock-out = Eliminatoria
