<?xml version="1.0"?>
<bulletml type="vertical">
  <action label="top"><repeat><times>999</times><action>
    <repeat><times>12</times><action>
      <fire><direction type="sequence">31</direction><speed>0.8</speed><bulletRef label="it"/></fire>
    </action></repeat>
    <wait>12</wait>
  </action></repeat></action>
  <bullet label="it"><action><repeat><times>20</times><action>
    <wait>15</wait>
    <fire><direction type="relative">90</direction><speed>1.5</speed><bullet/></fire>
    <changeDirection><direction type="relative">10</direction><term>15</term></changeDirection>
  </action></repeat><vanish/></action></bullet>
</bulletml>
