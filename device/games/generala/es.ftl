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
