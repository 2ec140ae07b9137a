game-alalay = Cacho Alalay
target-alalay = A 11 rondas
preset-bolivia = Bolivia
cheer-alalay = ¡GRANDE!
ui-grande = ¡GRANDE!
rule-volteo = Volteo
value-owed = Obligado
value-optional = Opcional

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
