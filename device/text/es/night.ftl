## La noche

next-up = { $count ->
    [1] Sigue { $last }
   *[other] Siguen { $others } y { $last }
}
champions = { $count ->
    [1] { $last } gana
   *[other] { $others } y { $last } comparten
} { $title }
result-and = { $result }. { $then }
night-goes-on = ¿Otra noche? En el menú
night-begun = Nueva noche, con código nuevo
round-name = { $to_go ->
    [0] Final
    [1] Semifinales
    [2] Cuartos
   *[other] Ronda { $number }
}
group-name = Grupo { $letter }
tie-named = { $title }, { $round }: { $first } - { $second }
placed-by = { $by ->
    [head-to-head] cara a cara
    [difference] por diferencia
    [scored] por más anotados
   *[seed] iguales en todo
}
act-added = { $name } se inscribe tarde
act-withdrew = { $name } se retira
act-entered = Resultado anotado: { $first } { $score } { $second }
act-walkover = { $first } - { $second }: gana { $name } por ausencia
act-neither = { $first } - { $second }: no se presentó nadie
called-off = El campeonato está suspendido
now-called = { $old } ahora se llama { $new }
imported = { $count ->
    [1] 1 partido añadido
   *[other] { $count } partidos añadidos
} a la liga{ $known ->
    [0] {""}
   *[other] ; ya tenía { $known }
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

bad-entrants = Esa modalidad lleva de { $least } a { $most } participantes
tie-not-open = Ese cruce ya está resuelto, o aún no se sabe quiénes lo juegan
no-draws = En una eliminatoria alguien tiene que ganar
no-place-left = Ya jugaron todos los del cuadro, así que no cabe otro
unsettles = { $count ->
    [1] Este cruce perdería su resultado
   *[other] Estos { $count } cruces perderían sus resultados
}: { $ties }
option-go-on = Hacerlo igual
not-at-the-table = La liga no se cambia desde un video ni desde la demostración
which-person = Hay varios que se llaman { $name }; elige entre { $valid }
both-here = { $old } y { $new } están aquí ahora, así que son dos personas
name-taken = Otra persona se llama ahora { $name }. Ponle antes un apodo
pair-by-names = Una pareja lleva los nombres de sus dos jugadores
bad-month = escribe el mes así: 2026-03, y no "{ $text }"
import-bad-date = escribe la fecha así: 2026-03-14 o 14/3/2026, y no "{ $text }"
import-no-moves = el acta no tiene jugadas
import-on-the-page = cacho está arbitrando; importa en su página, en Liga, o detenlo primero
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
menu-stop-waiting = Alguien no sigue
menu-play-tie = Jugar un cruce
menu-rest = Basta de cruces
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
ui-come-and-go = Entrar o irse
ui-joins = ¿Quién entra?
ui-sits-after = Se sienta tras
ui-at-the-table = En la mesa
ui-skips = Pasa
ui-leaves = Se va
ui-format = Modalidad
ui-start-another = Empezar otro
ui-replace-match = Hay un partido en juego
ui-replace-match-help = Quedará guardado, y se puede retomar desde Liga.
ui-queue-help = El que gana se queda. Tras el final, el próximo tiro empieza el partido siguiente.
ui-goes-home = No sigue
ui-stays = Sí sigue
ui-namesake = Otra persona con ese nombre
ui-nickname = Apodo
ui-nickname-help = El apodo distingue a dos que se llaman igual.
ui-merge-help = Los dos serán un solo jugador, con todos sus partidos. Se puede deshacer aquí.
ui-unmerge = Es otra persona
ui-new-night-help = La tabla de esta noche y la cola empiezan de cero, y la mesa recibe un código nuevo. Los campeonatos siguen.
ui-championship-name = Su nombre
ui-start-championship = Empezar el campeonato
ui-draw = Los cruces
ui-in-pairs = Por parejas
ui-in-pairs-help = Cada dos nombres de la lista son una pareja.
ui-championships = Campeonatos
ui-roll = Palmarés
ui-called-off = suspendido
ui-call-off = Suspenderlo
ui-call-off-help = Sus partidos siguen contando en la liga, y esto se puede deshacer.
ui-rest = Basta de cruces por hoy
ui-play-tie = Jugarlo ahora
ui-walkover-to = Gana por ausencia
ui-neither = No se presentó nadie
ui-result = Un resultado de otra mesa
ui-correct-result = Corregir el resultado
ui-by-walkover = W.O.
ui-entrants = Participantes
ui-withdraw = Retirar
ui-withdrawn = se retiró
ui-add-late = Inscribir a uno más
ui-partner = Y su pareja
ui-acts = Lo que hizo quien organiza
ui-difference = DG
ui-save-picture = Guardar para enviar
ui-save-table = Guardar la tabla
ui-save-bracket = Guardar los cruces
ui-later = Posteriores
ui-month = Mes
ui-import = Importar partidos
ui-import-help = Actas, o el respaldo de otra mesa.
ui-counts-tie = Solo si es de liga cuenta para:
ui-laws = Las reglas de esta mesa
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
ui-new-night = Nueva noche
ui-night-goes-on = Sigue la misma noche.
ui-tv = Vista para la tele
ui-watch = Míralo en tu celular
ui-speak = Activar la voz
value-league = De liga
value-friendly = Amistoso
value-removed = Anulado
value-round-robin = Todos contra todos
value-twice-round = Todos contra todos, ida y vuelta
value-groups = Grupos y eliminatoria
value-by-lot = Por sorteo
value-seeded = Según el orden de la lista
value-true = sí
value-false = no
value-knock-out = Eliminatoria
