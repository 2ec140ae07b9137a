## El mejor juego

best-for = Lo mejor para { $seat }: { $play }

## La línea de órdenes

no-match-odds = no hay probabilidades para un partido entero de { $game }
odds-of-what = da dos manos, o bien solo --match ARCHIVO, que trae sus propias reglas

## El balance de un partido

with-cost = { $what } ({ $cost })
flawless = Siempre eligió lo mejor
