game-generala = Generala
target-generala = A 11 rondas
preset-usual = Las de siempre
cheer-generala = ¡GENERALA!
ui-generala = ¡GENERALA!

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
