<?xml version="1.0"?>
<bulletml type="vertical">
  <action label="top"><repeat><times>999</times><action>
    <repeat><times>90</times><action>
      <fire><direction type="sequence">4.05</direction><speed>2</speed><bulletRef label="it"/></fire>
    </action></repeat>
    <wait>6</wait>
  </action></repeat></action>
  <bullet label="it"><action>
    <changeSpeed><speed>0.1</speed><term>60</term></changeSpeed><wait>90</wait>
    <changeDirection><direction type="aim">-30 + $rand * 60</direction><term>10</term></changeDirection>
    <changeSpeed><speed>1 + $rank</speed><term>60</term></changeSpeed><wait>200</wait>
    <accel><vertical>1</vertical><term>60</term></accel>
  </action></bullet>
</bulletml>
