<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is left to google-java-format. These rules hold what a formatter cannot. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>

  <!-- Files aim to stay under 400 lines; this is the point where one must be split. -->
  <module name="FileLength">
    <property name="max" value="1000"/>
  </module>
  <module name="SuppressWarningsFilter"/>

  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>

    <!-- Names and imports -->
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="OuterTypeFilename"/>
    <module name="OneTopLevelClass"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="RecordComponentName"/>
    <module name="LocalVariableName"/>
    <module name="LambdaParameterName"/>
    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="RedundantImport"/>

    <!-- Likely mistakes -->
    <module name="CovariantEquals"/>
    <module name="EqualsHashCode"/>
    <module name="StringLiteralEquality"/>
    <module name="FallThrough"/>
    <module name="EmptyStatement"/>
    <module name="EmptyCatchBlock">
      <!-- A comment in the block, or one of these names, says that it is meant. -->
      <property name="exceptionVariableName" value="expected|ignored"/>
    </module>
    <module name="NoFinalizer"/>
    <module name="UnusedLocalVariable"/>
    <module name="UpperEll"/>

    <!-- Readability -->
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="ArrayTypeStyle"/>
    <module name="ModifierOrder"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="MethodLength">
      <property name="max" value="120"/>
      <property name="countEmpty" value="false"/>
    </module>
    <module name="TodoComment">
      <property name="format" value="\b(TODO|FIXME)\b"/>
    </module>
  </module>
</module>
