game-alalay = Cacho Alalay
target-alalay = A { $grandes ->
    [1] 10
   *[other] 11
} rondas
preset-bolivia = Bolivia
cheer-alalay = ¡GRANDE!
ui-grande = ¡GRANDE!
rule-volteo = Volteo
value-owed = Obligado
value-optional = Opcional
rule-de_mano_again = Repetir los cinco cuenta como de mano
rule-grandes = Casillas de grande

## Las casillas

box-alalay-1 = Balas
box-alalay-2 = Tontos
box-alalay-3 = Trenes
box-alalay-4 = Cuadras
box-alalay-5 = Quinas
box-alalay-6 = Senas
box-alalay-escalera = Escalera
box-alalay-full = Full
box-alalay-poker = Póker
box-alalay-grande = Grande
box-alalay-grande2 = Grande II

## The laws as this table plays them. Each is given every house rule.

here-alalay-S2 = Hasta dos tiros, y entre ellos se guardan los dados que se quiera.
here-alalay-S3 = { $volteo ->
    [optional] Tras el último tiro se pueden voltear uno o dos dados, o ninguno.
   *[owed] Tras el último tiro hay que voltear un dado, y se puede voltear otro. Un juego de mano no lo necesita.
}
here-alalay-S4 = La casilla de un número suma esa cara. Escalera 20, full 30 y póker 40, con 5 más de mano: sin tocar, del primer tiro{ $de_mano_again ->
    [true] {" "}o de repetir los cinco
   *[false] {""}
}. { $grandes ->
    [1] Hay una casilla de grande, que vale 50.
   *[other] Hay dos casillas de grande, de 50 cada una.
}
here-alalay-S6 = { $outright ->
    [true] La dormida, cinco iguales al primer tiro de un turno, gana el juego en el acto.
   *[false] La dormida, cinco iguales al primer tiro de un turno, solo llena una casilla.
}
