game-cubilete = Cubilete
target-cubilete = A { $patas } { $patas ->
    [1] pata
   *[other] patas
}
preset-cuba = Cuba

## Fallos

cubilete-group = { $count ->
    [1] { $face ->
        [A] un as
        [K] un rey
        [Q] una reina
        [J] una jota
        [T] un gallego
       *[other] un negro
    }
   *[other] { $count } { $face ->
        [A] ases
        [K] reyes
        [Q] reinas
        [J] jotas
        [T] gallegos
       *[other] negros
    }
}
group-beats = { $won } { $won-count ->
    [1] gana
   *[other] ganan
} a { $lost }
first-holds = { $hand }, y tiró primero
roll-off = Empate a { $hand }: desempate
carabina = Carabina de { $kind ->
    [aces] Ases
    [naturales] Reyes Naturales
   *[no-naturales] Reyes No Naturales
}
round-erased = La ronda vuelve a empezar con { $seat }: sus tiros ya no cuentan
pata = Una pata para { $seat }
carabina-scores = { $points } patas para { $seat }
await-roll-off = Desempate: { $seat }

## Rechazos y correcciones

turn-was-over = A ese turno no le quedaban tiros
no-turn-to-stop = Nadie está a mitad de turno

## El panel

cheer-cubilete = ¡CARABINA!
to-beat = Mata

## La página: el tablero, las reglas de la casa y cada ley en breve

ui-carabina = ¡CARABINA!
ui-to-beat = Hay que vencer
ui-still-my-turn = Todavía era mi turno
ui-had-stopped = Me había plantado
rule-patas = Patas para ganar
rule-opener_limits = No más tiros que el que sale
rule-ties = Empates
value-first-holds = Manda el primero
value-roll-off = Desempate
law-C1 = Un dado cada uno, y sale el mayor.
law-C2 = Hasta tres tiros, guardando los dados que se quiera. Luego el turno pasa a la izquierda.
law-C3 = El as es comodín. Gana el grupo mayor y luego la cara más alta.
law-C4 = La mejor mano de la ronda anota una pata y sale en la siguiente.
law-C5 = La mano posterior debe superar a la anterior, salvo que la mesa juegue desempates.
law-C6 = La carabina cierra la ronda: cinco ases ganan el juego, cinco reyes valen 5 y reyes con ases, 2.
law-C7 = Gana quien llega primero a las patas acordadas, y sale en el juego siguiente.
law-C8 = Un cuarto tiro, o cualquier otro cambio de los dados, es nulo. La mesa siempre puede corregir el acta.
law-C9 = Quien llega juega desde la ronda siguiente. Quien pasa no tiene mano en ella, y quien se va no puede ganar.

## The laws as this table plays them. Each is given every house rule.

here-cubilete-C2 = Hasta tres tiros, guardando los dados que se quiera{ $opener_limits ->
    [true] , pero no más de los que usó quien salió en la ronda
   *[false] {""}
}. Luego el turno pasa a la izquierda.
here-cubilete-C5 = { $ties ->
    [roll-off] Quienes empatan con la mejor mano tiran los cinco una vez cada uno, hasta que uno gane.
   *[first-holds] La mano posterior debe superar a la anterior: si empatan, manda la primera.
}
here-cubilete-C7 = Gana quien llega primero a { $patas } { $patas ->
    [1] pata
   *[other] patas
}, y sale en el juego siguiente.
