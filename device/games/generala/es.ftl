game-generala = Generala
target-generala = A { $doble ->
    [0] 10
   *[other] 11
} rondas
preset-usual = Las de siempre
cheer-generala = ¡GENERALA!
ui-generala = ¡GENERALA!
rule-doble = Casilla para la doble
rule-generala_points = Puntos de la generala (la doble vale dos veces eso)
rule-servida_bonus = Premio por juego servido
rule-ace_as_two = El as vale por un dos en la escalera
rule-any_five = Cinco caras distintas son escalera

## Las casillas

box-generala-1 = Unos
box-generala-2 = Doses
box-generala-3 = Treses
box-generala-4 = Cuatros
box-generala-5 = Cincos
box-generala-6 = Seises
box-generala-escalera = Escalera
box-generala-full = Full
box-generala-poker = Póker
box-generala-generala = Generala
box-generala-doble = Doble

## The laws as this table plays them. Each is given every house rule.

here-generala-S2 = Hasta tres tiros, y entre ellos se guardan los dados que se quiera.
here-generala-S4 = La casilla de un número suma esa cara. Escalera 20, full 30 y póker 40, con { $servida_bonus } más si son servidos. Es escalera { $any_five ->
    [true] cualquier mano de cinco caras distintas
   *[false] 12345, 23456 o 34561
}{ $ace_as_two ->
    [true] , y también 11345, con un as por el dos
   *[false] {""}
}. La generala vale { $generala_points }{ $doble ->
    [true] {" "}y, después de ella, la doble vale { $generala_points ->
        [60] 120
       *[50] 100
    }.
   *[false] , y no hay doble.
}
here-generala-S6 = { $outright ->
    [true] La generala servida gana el juego en el acto, salvo para quien ya tachó su casilla de generala.
   *[false] La generala servida solo llena una casilla.
}
here-generala-S8 = Un cuarto tiro, o cualquier otro cambio de los dados, es nulo. La mesa siempre puede corregir el acta.
