## El mejor juego

best-for = Lo mejor para { $seat }: { $play }

## La línea de órdenes

no-match-odds = no hay probabilidades para un partido entero de { $game }
odds-of-what = da dos manos, o bien solo --match ARCHIVO, que trae sus propias reglas

## El balance de un partido

with-cost = { $what } ({ $cost })
flawless = Siempre eligió lo mejor
line-of = { $unit ->
    [chance] Probabilidad de ganar
    [goals] Probabilidad del próximo gol
   *[points] Puntos esperados
}
decided-by = { $cause ->
    [dice] { $seat } ganó sobre todo por los dados
    [choices] { $seat } ganó sobre todo por las decisiones
   *[table] { $seat } ganó sobre todo por los arreglos del acta
}
swing = { $seat } { $gain }{ $unit ->
    [chance] %
    [goals] {" "}goles
   *[points] {" "}puntos
}
share = { $cause ->
    [start] { $unit ->
        [chance] Probabilidad al sacar (%)
        [goals] Ventaja esperada al sacar
       *[points] Una hoja en blanco
    }
    [dice] Los dados
    [choices] Sus decisiones
    [rival] Las decisiones de { $other }
    [table] Arreglado o supuesto
    [clock] El reloj y los saques
    [unplayed] Casillas sin llenar
   *[result] { $unit ->
        [chance] Al final (%)
        [goals] Diferencia de goles
       *[points] Total
    }
}
totals-of = { $game }, { $count ->
    [1] 1 partido
   *[other] { $count } partidos
}: ¿dados o decisiones?
share-in-all = { $cause ->
    [start] Lo esperado al empezar
    [dice] Los dados
    [choices] Sus decisiones
    [rival] Las decisiones de sus rivales
    [table] Arreglado o supuesto
    [clock] El reloj y los saques
    [unplayed] Casillas sin llenar
   *[result] { $unit ->
        [chance] Victorias, y media por empate
        [goals] Diferencia de goles
       *[points] Puntos
    }
}

## Consejos a pedido

advice-asked = Se pidió consejo para { $seat }
advice-not-allowed = La mesa no ha permitido consejos en este partido
no-choice-now = Ahora nadie tiene nada que decidir
menu-what-is-best = ¿Qué conviene?
menu-advice-on = Permitir consejos
menu-advice-off = Sin consejos
menu-chance-on = Ver la probabilidad
menu-chance-off = Ocultar probabilidad

## La página

ui-what-is-best = ¿Qué conviene?
ui-aid-chance = Probabilidad en vivo
ui-aid-advice = Permitir consejos
ui-working-it-out = Calculando…
ui-account = ¿Dados o decisiones?
ui-costliest = La decisión más cara
ui-account-help = Los dados son lo que dio o quitó cada tiro. Las decisiones, lo que regaló cada una frente al mejor juego.
ui-save-account = Guardar esto como imagen
