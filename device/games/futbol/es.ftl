game-futbol = Fútbol Cacho
target-futbol = { $goals ->
    [0] {""}
    [1] A 1 gol
   *[other] A { $goals } goles
}{ $minutes ->
    [0] {""}
   *[other] { $goals ->
        [0] A{" "}
       *[other] {" "}o{" "}
    }{ $minutes } min
}
preset-oruro = Oruro: con todo
preset-basic = Básico

## Fallos

futbol-class = { $kind ->
    [grande] Grande
    [poker] Póker
    [full] Full
    [escalera] Escalera
    [trica] Trica
    [two_pairs] Dos pares
    [pair] Par
   *[nothing] Nada
}
beats = { $won } { $won-kind ->
    [two_pairs] ganan
   *[other] gana
} a { $lost }
higher-escalera = Escalera { $won } gana a la { $lost }
higher-group = { $hand-kind ->
    [two_pairs] { $hand }, el de { $high } gana al de { $low }
    [full] { $hand }, el { $high } gana al { $low }
    [trica] { $hand } de { $high } gana a la de { $low }
    [grande] { $hand } de { $high } gana a la de { $low }
   *[other] { $hand } de { $high } gana al de { $low }
}
higher-spare = { $hand }, el { $high } suelto gana al { $low }
higher-die = Dado mayor, el { $high } gana al { $low }
both-nothing = Nadie tiene nada: desempate
equal-hands = Manos iguales: desempate
kicks-off = Saca { $seat }
picks-up = { $seat } recoge para repetir
volteo = Volteo de { $seat }: { $old } a { $new }, { $left ->
    [1] queda 1
   *[other] quedan { $left }
}
free-volteo = Volteo libre de { $seat }: { $old } a { $new }
sits-down = { $seat } anuncia sit down
despeje = Despeje de { $pips } de { $seat }; { $other } es capitán
ball-moves = { $seat } avanza la pelota
goal = ¡Gol de { $seat }! { $score }
time-up = Se acabó el tiempo
golden-goal = Tiempo cumplido y empate: gol de oro
await-kick-off = Sorteen o tiren cinco
await-despeje = { $seat }: despeje o tiro
await-shoot-out = Desempate: { $seat }
await-shot = Sit down: tira { $seat }
await-reroll = { $seat } puede repetir
await-volteo = { $seat }: voltea o recoge
zone = { $zone ->
    [2] Medio campo
    [0] Área de { $seat }
    [4] Área de { $seat }
   *[other] Campo de { $seat }
}

## Rechazos y correcciones

no-reroll-left = { $seat } ya no puede repetir
no-reroll-in-shoot-out = En el desempate no se repite
no-reroll-in-shot = En el sit down no se repite
no-volteo-in-shoot-out = En el desempate no hay volteo
no-volteo-left = A { $seat } no le quedan volteos
hand-over = Esa mano ya está decidida
hand-incomplete = Los dos deben tirar antes de decidir la mano
no-clock = No corre ningún reloj
no-sit-downs = En esta mesa no hay sit down
sit-down-from-field = { $seat } solo puede hacer sit down desde el campo rival
sit-down-too-late = Ya es tarde para el sit down
no-despeje = A { $seat } no le corresponde despeje
tossed-already = { $seat } ya tiró en el sorteo
thrown-already = { $seat } ya tiró; le toca a { $other }
not-thrown = { $seat } todavía no tiró
bad-ball = la zona de la pelota va de 0 a { $last }
odds-no-volteos = No se cuentan los volteos.
setting-ball = Pelota
setting-captain = Capitán
setting-volteos = Volteos
set-volteos = volteos { $counts }

## El mejor juego, y el balance de un partido

futbol-play = { $kind ->
    [stand] plantarse
    [keep] { $count ->
        [0] tirar los cinco
       *[other] guardar { $dice }
    }
    [give-up] ceder la mano
    [shoot-out] ir al desempate
    [turn] { $count ->
        [1] voltear un { $dice }
       *[other] voltear { $dice }
    }
    [look] tirar antes de cantar sit down
    [play-on] jugar la mano normal
    [sit-down] cantar sit down
    [advance] avanzar una zona
    [clear] despejar
   *[wait] esperar al rival
}
futbol-mistake = { $thrown ->
    [0] {""}
    [1] , con { $mine }
   *[other] , con { $mine } contra { $theirs }
}: mejor { $best } que { $made }
in-hand = Mano { $number }{ $what }
too-big-to-solve = Un partido a { $goals } goles con { $volteos } volteos por jugador tardaría demasiado en resolverse
match-odds = Con el mejor juego, { $seat } { $of ->
    [match] gana el partido
   *[next-goal] mete el próximo gol
} el { $percent } de las veces.
odds-no-clock = No se cuenta el reloj.

## El panel

cheer-futbol = ¡GOOOL!
menu-sit-down = Sit down de palabra

## La página: el tablero, las reglas de la casa y cada ley en breve

ui-captain = Capitán
ui-volteos = Volteos
ui-reroll = Repite
ui-pitch = La cancha
ui-zone = La pelota está en la zona
ui-goal = ¡GOOOL!
ui-sit-down = Sit down
rule-goals = Goles para ganar (0: sin límite)
rule-minutes = Minutos (0: sin límite)
rule-level = Si hay empate al final
rule-kickers = Los dados sueltos desempatan
rule-despeje = Despeje
rule-despeje_from = El despeje sale de
rule-bounce = El despeje rebota
rule-sit_down = Sit down
rule-volteos = Volteos por jugador
rule-free_volteo = Volteo libre en ataque
value-golden-goal = Gol de oro
value-draw = Empate
value-spot = Donde está la pelota
value-next-zone = La zona siguiente
value-free = Libremente
value-midfield = Hasta el medio campo
value-called = Cantado
value-announced = Anunciado antes
value-always = Siempre
value-off = Nunca
law-F1 = La pelota sale del medio campo. Un dado cada uno: el mayor es capitán, y el 1 es el más alto.
law-F2 = Tira cinco el capitán y luego el otro. Cada uno puede repetir una vez; el capitán, al final.
law-F3 = Grande, Póker, Full, Escalera, Trica, dos pares, par, nada. Las caras valen 1, 6, 5, 4, 3, 2.
law-F4 = Entre manos de igual clase decide la cara del grupo mayor, luego la del menor y luego los dados sueltos.
law-F5 = Manos iguales, o nada en ambos lados: cinco dados cada uno, sin repetir ni voltear, hasta que uno gane.
law-F6 = Quien gana avanza la pelota una zona y pasa a ser capitán.
law-F7 = Ganar en el área rival es gol. Saca quien lo recibió.
law-F8 = El partido acaba con los goles o el tiempo acordados. La mano en juego se termina antes.
law-F9 = Quien gana en su propia área puede tirar un dado y mandar la pelota esas zonas. El otro pasa a ser capitán.
law-F10 = La mesa acuerda de dónde sale el despeje y hasta dónde puede rebotar.
law-F11 = Desde el campo rival el atacante puede patear, sin repeticiones: gol si gana; si no, despeja el defensor.
law-F12 = El volteo pone un dado propio en su cara opuesta. Cada jugador tiene un número fijo por partido.
law-F13 = El atacante tiene un volteo por mano que no se cuenta, salvo en el área.
law-F14 = Cualquier otro cambio de los dados es nulo, sin más castigo. La mesa siempre puede corregir el acta.

## The laws as this table plays them. Each is given every house rule.

here-futbol-F4 = Entre manos de igual clase decide la cara del grupo mayor{ $kickers ->
    [true] , luego la del menor y luego los dados sueltos.
   *[false] {" "}y luego la del menor. Los dados sueltos no cuentan.
}
here-futbol-F8 = { $minutes ->
    [0] Gana quien { $goals ->
        [1] mete el primer gol
       *[other] llega primero a { $goals } goles
    }, sin reloj.
   *[other] El partido dura { $minutes } { $minutes ->
        [1] minuto
       *[other] minutos
    }{ $goals ->
        [0] {""}
        [1] , o hasta el primer gol
       *[other] , o hasta que alguien llegue a { $goals } goles
    }. La mano en juego se termina antes. Si quedan iguales, { $level ->
        [draw] es empate.
       *[golden-goal] gana el siguiente gol.
    }
}
here-futbol-F9 = { $despeje ->
    [true] Quien gana en su propia área puede tirar un dado y mandar la pelota esas zonas. El otro pasa a ser capitán.
   *[false] No hay despeje: quien gana en su propia área avanza la pelota una zona.
}
here-futbol-F10 = { $despeje ->
    [true] El despeje se cuenta desde { $despeje_from ->
        [next-zone] la zona siguiente a la de la pelota
       *[spot] donde está la pelota
    }. Rebota en el área rival y vuelve { $bounce ->
        [midfield] como mucho hasta el medio campo.
       *[free] todo lo que diga el dado.
    }
   *[false] Sin despeje, la pelota nunca rebota.
}
here-futbol-F11 = { $sit_down ->
    [off] No hay sit down: solo se mete gol desde el área.
   *[other] { $sit_down ->
        [always] Toda mano en el campo rival es un remate del atacante.
        [announced] Desde el campo rival el atacante puede patear, si lo anuncia antes de que nadie tire.
       *[called] Desde el campo rival el atacante puede patear, si lo canta antes de que tire el defensor.
    } Nadie repite. Si gana es gol; si no, el defensor { $despeje ->
        [true] puede despejar.
       *[false] avanza la pelota una zona.
    }
}
here-futbol-F12 = { $volteos ->
    [0] { $free_volteo ->
        [true] El volteo pone un dado propio en su cara opuesta. Solo hay el volteo libre del atacante.
       *[false] No hay volteos.
    }
   *[other] El volteo pone un dado propio en su cara opuesta. Cada jugador tiene { $volteos } por partido.
}
here-futbol-F13 = { $free_volteo ->
    [true] El atacante tiene un volteo por mano que no se cuenta, salvo en el área.
   *[false] El atacante no tiene volteo libre.
}
