## Fallos

turns-a-die = Volteo de { $seat }: de { $old } a { $new }
scores = { $points } en { $box }{ $bonus ->
    [0] {""}
   *[other] , de mano
}
scratches = tacha { $box }
skips-a-turn = pasa y tacha { $box }
five-alike = ¡Cinco iguales!
dormida = ¡dormida! Cinco iguales al primer tiro
box-points = { $box }: { $points }
box-swap = Cambiar con { $box }
box-of = { $seat } en { $box }
await-box = { $seat }: elige casilla
await-owed-volteo = { $seat }: voltea un dado
option-turned = { $count ->
    [1] Volteó { $first }
   *[other] Volteó { $first }, { $last }
}: { $box } { $points }
which-volteo = No vi el volteo de { $seat }. ¿Cuál fue?

## Rechazos y correcciones

volteo-owed = { $seat } debe voltear un dado primero
volteo-too-many = { $seat } ya volteó dos dados
turned-already = { $seat } ya volteó ese dado
no-throw-after-volteo = { $seat } ya volteó un dado y no puede tirar más
has-scored = { $seat } ya anotó este turno
box-filled = Esa casilla ya está llena: { $box }
no-box-to-pick = No hay otra casilla que elegir
no-box-left = A { $seat } no le queda casilla por llenar
others-sheet = Eso cambiaría la hoja de { $seat }. Mejor arregla el total
too-late-to-join = Nadie entra después de la primera ronda
unknown-box = no existe la casilla "{ $name }"; elige entre { $valid }

## Consejos, y el balance al terminar

choice-keep = { $count ->
    [0] tirar los cinco
   *[other] guardar { $keep }
}
choice-box = anotar { $box }
choice-scratch = tachar { $box }
choice-turn = voltear { $count ->
    [1] un { $first }
   *[other] { $first } y { $last }
} para { $box }
sheet-hint = Mejor: { $choice }
sheet-worth = Con el mejor juego, a esta hoja le quedan { $points } puntos.
advised = Con { $dice }, { $choice }. A la hoja le quedan entonces { $points } puntos.
not-a-sheet = { $game } no lleva hoja de puntos; elige entre { $valid } con --game
bad-points = la casilla { $box } no puede tener "{ $text }"; elige entre { $valid }
box-twice = la casilla { $box } aparece dos veces
sheet-full = todas las casillas están llenas, así que no queda turno por jugar
throws-without-hand = --throws necesita una mano
costliest = Ronda { $round }, con { $dice }: mejor { $best } que { $made }
costliest-skip = Ronda { $round }: el turno que pasó

## El panel

menu-other-box = Otra casilla
menu-missed-volteo = Un volteo no visto

## La página: el tablero, las reglas de la casa y cada ley en breve

ui-round = Ronda
ui-other-box = Pasarlo a otra casilla
ui-swap-with = Cambiar con
ui-has-left = Se fue
ui-luck = Dados
ui-choices = Decisiones
rule-outright = La dormida gana el juego
law-S1 = Un dado cada uno, y el mayor sale en todas las rondas. Quien pasa tacha una casilla.
law-S2 = El turno tiene los tiros contados, y entre ellos se guardan los dados que se quiera.
law-S3 = Donde hay volteos, tras el último tiro se voltea un dado, y se puede voltear otro. Un juego de mano no lo necesita.
law-S4 = La casilla de un número suma esa cara. Escalera 20, full 30 y póker 40, con 5 más de mano. Cinco iguales, 50, y la doble, 100. Las reglas de la casa pueden cambiarlo.
law-S5 = Cada turno llena una casilla libre, con 0 si los dados no le sirven.
law-S6 = Cinco iguales al primer tiro de un turno ganan el juego en el acto. Donde se llama servida, no gana quien ya tachó esa casilla.
law-S7 = Gana el total más alto. Si lo comparten varios, empatan.
law-S8 = Un tiro o un volteo de más, o cualquier otro cambio de los dados, es nulo. La mesa siempre puede corregir el acta.
