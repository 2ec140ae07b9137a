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
