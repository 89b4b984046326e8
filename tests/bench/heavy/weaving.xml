<?xml version="1.0"?>
<bulletml type="vertical">
  <action label="top"><repeat><times>999</times><action>
    <repeat><times>60</times><action>
      <fire><direction type="sequence">6.1</direction><speed>1</speed><bulletRef label="it"/></fire>
    </action></repeat>
    <wait>4</wait>
  </action></repeat></action>
  <bullet label="it"><action><repeat><times>999</times><action>
    <changeDirection><direction type="relative">40</direction><term>20</term></changeDirection><wait>20</wait>
    <changeDirection><direction type="relative">-40</direction><term>20</term></changeDirection><wait>20</wait>
  </action></repeat></action></bullet>
</bulletml>
