## Todos los juegos

as-is = { $text }
seat-name = { $seat }
player-number = Jugador { $number }
with-law = { $why } ({ $law })
tossed = { $seat } saca { $face ->
    [T] gallego
    [9] negro
   *[other] { $face }
}
toss-tied = Empate: otro sorteo
leads = Sale { $seat }
throws = { $seat } tira { $dice }
rerolls = { $seat } repite { $count }: { $dice }
stands = { $seat } se planta
joins = Entra { $name }
joins-next-round = Entra { $name }, desde la próxima ronda
leaves = { $seat } se va
skips = { $seat } pasa
unopposed = la única mano que queda
nobody-scores = No queda ninguna mano: nadie anota
hand-won = { $seat }: { $why }
foul = Falta de { $seat }: { $kind ->
    [reroll] no podía repetir
    [volteo] no tenía volteo
    [kept] guardó dados que no sacó
    [throw] no le quedaban tiros
   *[turned] cambió un dado
}
allowed = Vale el { $dice } de { $seat }
awarded = por acuerdo de la mesa
guessed = lo supongo yo, porque me perdí un tiro
void = Me perdí una jugada: esa mano es nula
voided = La mano es nula
unseen = Esto no lo vi, y solo puedo suponerlo
gap = No pude ver la mesa: aquí pueden faltar jugadas
agreed = Según la mesa, el marcador está bien
set-right = Arreglado por la mesa
match-won = { $seat } gana el partido
draw = Final: empate
await-toss = { $seat }: tira un dado
await-throw = Tira { $seat }
await-more = { $seat }: { $left ->
    [1] queda 1 tiro
   *[other] quedan { $left } tiros
}
paused = En pausa
is-paused = En pausa: primero hay que seguir
aiming = Se prueba la cámara: no valen los tiros
nudge = No leo { $count ->
    [1] un dado
   *[other] { $count } dados
} a la { $side ->
    [left] izquierda
   *[right] derecha
}: { $count ->
    [1] muévelo
   *[other] muévelos
}
teach-needed = No conozco estos dados: Menú, Enseñar los dados
await-dice = Veo { $count ->
    [1] 1 dado nuevo
   *[other] { $count } dados nuevos
}. ¿Falta alguno?
hint = { $percent }%: { $kept ->
    [0] { $seat } tira todo
    [5] { $seat } se planta
   *[other] { $seat } guarda { $keep }
}

## Jugadas que el reglamento no permite

toss-over = El sorteo ya terminó
not-held = { $seat } tiene { $held }, y ahí no está { $dice }
reroll-of-none = Hay que repetir al menos un dado
match-over = El partido terminó
out-of-turn = Le toca a { $other }, no a { $seat }
not-in-turn = { $seat } no es quien está tirando
no-throw-left = A { $seat } no le quedan tiros
has-left = { $seat } se fue, y puede jugar el próximo juego
table-full = La mesa está llena
nothing-to-skip = A { $seat } no le queda turno en esta ronda
not-in-this-game = Este juego no tiene esa jugada

## Preguntas y correcciones

which-happened = Perdí de vista la jugada. ¿Qué pasó?
answer = { $what }: { $outcome }
outcome = { $score }, { $where }
turn-of = turno de { $seat }
option-another = Otra respuesta
is-it-right = Quizá me perdí jugadas. ¿Van { $outcome }?
option-right = Sí
option-wrong = No: arreglar
option-won = Ganó { $seat }
option-undecided = No cuenta
option-cancel = Dejarlo
option-drop = { $count ->
    [1] Quitarla
   *[other] Quitarlas
}
drop-misfits = { $count ->
    [1] Una jugada posterior ya no encaja
   *[other] { $count } jugadas posteriores ya no encajan
}: { $moves }
and-dropped = { $note }; jugadas quitadas: { $count }
and-void = { $note }; la mano en juego es nula
revised = Revisado por lo que siguió
revised-to = Revisado: { $what }
undo = Deshecho: { $what }
redo = Rehecho: { $what }
rematch-undone = Deshecho: el partido nuevo
corrected-die = Corregido: el { $old ->
    [T] gallego
    [9] negro
   *[other] { $old }
} de { $seat } era { $new ->
    [T] gallego
    [9] negro
   *[other] { $new }
}
move = { $kind ->
    [Toss] { $seat } saca { $face }
    [Throw] { $seat } tira { $dice }
    [PickUp] { $seat } recoge
    [Reroll] { $seat } repite y queda con { $dice }
    [Stand] { $seat } se planta
    [Volteo] { $seat } voltea un { $face }
    [SitDown] sit down de { $seat }
    [Despeje] { $seat } despeja con un { $face }
    [Foul] falta de { $seat }
    [Allow] vale el { $dice } de { $seat }
    [Award] la mano para { $seat }
    [Decide] el fin de la mano
    [TimeUp] tiempo cumplido
    [Void] mano nula
    [Gap] un hueco en el juego
    [Agreed] el marcador está bien
    [Join] entra { $name }
    [Leave] { $seat } se va
    [Skip] { $seat } pasa
    [Pick] { $seat } elige { $box }
    [Score] { $seat } anota { $box }
   *[SetRight] { $changes }
}
setting-score = Marcador
setting-turn = Turno
set-captain = sale { $seat }
set-score = marcador { $counts }
and-then = { $first }; { $then }
entered = Anotado: { $move }
entered-already = Eso se acaba de anotar
so-already = Ya está así
given = La mesa le da esta mano a { $seat }
given-missed = La mesa le da a { $seat } una mano que no se vio
judged = Juzgado: { $what }
struck = Tachado: { $move }
overruled = Falta anulada: los dados valen
was-corrected = Corregido. { $text }
was-guessed = Supuesto. { $text }
nothing-to-undo = No hay nada que deshacer
nothing-to-redo = No hay nada que rehacer
no-such-move = No existe esa jugada
no-such-die = Esa mano no tiene ningún { $face }
not-a-foul = Esa jugada no es una falta
record-changed = El juego siguió. Vuelve a mirar primero

## Dados limpios

fair-too-few = Solo { $count } dados tirados: muy pocos para saber. Hacen falta { $needed }
fair-so-far = Nada raro en { $count } dados, pero con tan pocos solo se vería mucha carga
fair = Nada raro en { $count } dados
fair-unusual = Disparejo en { $count } dados; a los limpios les pasa 1 de cada { $times } veces. No es prueba
fair-suspect = Sospechoso: en { $count } tiros, a los limpios les pasa menos de 1 de cada { $times } veces
